import { compile, ROOT } from "./compile.ts";

await compile(`${ROOT}/dist/borg`);
// Deno and Node run no TypeScript from under node_modules.
await Bun.build({
  entrypoints: [`${ROOT}/src/library.ts`],
  outdir: `${ROOT}/dist`,
  target: "node",
  packages: "external",
});
