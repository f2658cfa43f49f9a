import { C_VARIABLES } from "../native/commands.ts";
import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    go: {
      role: "build",
      manifests: "go.mod",
      climbs: true,
      wordFlags: true,
      idle: "-n",
      reads: `GO CGO_ ${C_VARIABLES}`,
      work:
        "-asmflags= -buildmode= -compiler= -gcflags= -modfile= -overlay= -pgo= -toolexec= " +
        "-tags= -ldflags= -mod= -timeout= -p= -parallel=",
      quiet: "-o= -x -json",
      chdir: "-C=",
      verbs: {
        build: { operands: "selection" },
        test: {
          work: "-bench= -benchtime= -cpu= -fuzz= -fuzztime= -shuffle=",
          role: "test",
          operands: "selection",
          quiet:
            "-covermode= -coverpkg= -outputdir= -blockprofile= -cpuprofile= -memprofile= -mutexprofile= -trace= " +
            "-count= -failfast -cover -coverprofile=",
          filters: "-run= -skip= -short",
          forcing: "-update -vet=",
          idle: "-list= -c",
        },
        vet: { role: "lint", operands: "selection" },
        run: { role: "script" },
        "mod get install": { as: "=", role: "package" },
        "env doc": { role: "look" },
      },
    },
  },
  flagVariables: {
    GOFLAGS: "go test",
  },
  sources: ".go .proto go.mod go.work",
  routines: () => [
    { commands: "go mod download, go mod tidy, go mod vendor", installs: true },
    { commands: "go build", words: ". ./... -v" },
  ],
  lockfiles: ["go.sum", "go.work.sum"],
  runners: "go",
  incidentalVariables: "GOTRACEBACK",
};
