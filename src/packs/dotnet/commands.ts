import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    dotnet: {
      role: "build",
      wordFlags: true,
      idle: "--info --list-sdks --list-runtimes",
      reads: "DOTNET_ ASPNETCORE_",
      work: "-c= -f= --configuration= --framework= --project=",
      quiet: "-v= --verbosity= --logger=",
      verbs: {
        test: { role: "test", operands: "selection", filters: "--filter=", idle: "-t --list-tests" },
        run: { role: "script" },
        format: { role: "lint", operands: "selection" },
      },
    },
  },
  runners: "dotnet",
  sources: ".cs .fs .csproj",
  routines: () => [{ commands: "dotnet restore, dotnet build" }],
};
