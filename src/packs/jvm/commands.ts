import type { Commands } from "../tool.ts";

const JAVA_VARIABLES = "JAVA_ JDK_ MAVEN_ GRADLE_ CLASSPATH ANDROID_";

export const commands: Commands = {
  tools: {
    "mvn mvnw": {
      role: "build",
      as: "mvn",
      operands: "targets",
      manifests: "pom.xml",
      reads: JAVA_VARIABLES,
      wordFlags: true,
      work:
        "-D= --define= -gs= --global-settings= --settings= -t= --toolchains= --activate-profiles= -b= " +
        "--builder= " +
        "-P= -s=",
      quiet:
        "-V --show-version -fae --fail-at-end -ff --fail-fast -l= --log-file= --threads= " +
        "-B -X -e -ntp -T= --batch-mode --no-transfer-progress",
      filters:
        "-N --non-recursive -Dit.test= -Dgroups= -DexcludedGroups= -rf= --resume-from= " + "-Dtest= -pl= --projects=",
      forcing: "-fn --fail-never -Dmaven.test.skip -Dmaven.test.failure.ignore -DtestFailureIgnore",
      chdir: "-f= --file=",
    },
    "gradle gradlew": {
      role: "build",
      as: "gradle",
      operands: "targets",
      manifests: "build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
      reads: JAVA_VARIABLES,
      quiet: "-i -s -d --info --stacktrace --scan --continue --console=",
      filters: "--tests=",
      wordFlags: true,
      forcing: "-x= --exclude-task=",
      idle: "-m --test-dry-run",
      watch: "-t --continuous",
      chdir: "-p= --project-dir=",
    },
  },
  flagVariables: {
    "MAVEN_ARGS MAVEN_OPTS": "mvn",
  },
  sources: ".java .kt .kts .scala .groovy .gradle .sbt pom.xml",
  routines: () => [
    { commands: "mvn compile, mvn package, ./mvnw compile, ./mvnw package", words: "-q -B -o -DskipTests" },
    { commands: "gradle build, gradle assemble, ./gradlew build, ./gradlew assemble", words: "-q --offline" },
  ],
  runners: "mvn gradle sbt javac kotlinc scalac",
};
