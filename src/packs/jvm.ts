import type { Pack } from "./pack.ts";

export const jvm: Pack = {
  sources: ".java .kt .kts .scala .groovy .gradle .sbt pom.xml",
  routines: () => [
    { commands: "mvn compile, mvn package, mvnw compile, mvnw package", words: "-q -B -o -DskipTests" },
    { commands: "gradle build, gradle assemble, gradlew build, gradlew assemble", words: "-q --offline" },
  ],
  trailers: [
    // java
    "Could not create the Java Virtual Machine",
    "A fatal exception has occurred",
    // maven
    "COMPILATION ERROR",
    "Compilation failure",
    "There are test failures",
    "To see the full stack trace",
    "Re-run Maven using",
    "For more information about the errors",
    "After correcting the problems",
    "Please refer to ",
    "Tests run: ",
    "Some problems were encountered",
    "The build could not read",
    // gradle
    "Execution failed for task",
    "> Task ",
    "Compilation failed; see",
    "There were failing tests",
    "> Run with --",
    "Build failed with an exception",
    // ant
    "Compile failed; see",
    // scalatest
    "TestsFailedException",
    "Total time: ",
  ],
  failedTasks: [{ has: "Execution failed for task", line: /^Execution failed for task '.*:([\w-]+)'/ }],
  remedies: () => [
    {
      error: /UnsupportedClassVersion|class file (?:major )?version|invalid (?:source|target) release|release version/,
      fix: /^JAVA_HOME=|\bsdk use\b/,
    },
    {
      error: /Could not (?:resolve dependencies|find artifact)/,
      fix: /\bmvnw? .*\binstall\b|^(?:-U|-am|--refresh-dependencies)$/,
    },
    { error: /format violations/, fix: /spotless:?apply/i },
  ],
};
