export { type FailureClass, type Fingerprint, fingerprint, type Kind, shape } from "./src/library.ts";

if (import.meta.main) await (await import("./src/cli/main.ts")).main(process.argv.slice(2));
