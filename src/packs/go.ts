import type { Pack } from "./pack.ts";

export const go: Pack = {
  sources: ".go .proto go.mod go.work",
  routines: () => [
    { commands: "go mod download, go mod tidy, go mod vendor", installs: true },
    { commands: "go build", words: ". ./... -v" },
  ],
  trailers: [
    "[build failed]",
    "[setup failed]",
    "FAIL\t",
    "too many errors",
    "[signal SIG",
    "[no test files]",
    "Error Trace:",
  ],
  remedies: () => [
    { error: /go\.(?:mod|sum)|no required module|inconsistent vendoring/, fix: /\bgo (?:mod|get|work)\b/ },
    { error: /build constraints exclude/, fix: /^-?-tags\b|^(?:GOOS|GOARCH|CGO_ENABLED)=/ },
    { error: /command not found|executable file not found/, fix: /\bgo install\b/ },
  ],
  lockfiles: ["go.sum", "go.work.sum"],
};
