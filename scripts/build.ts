import { resolve } from "node:path";
import { compile, ROOT } from "./compile.ts";

const outfile = process.argv[2] ? resolve(process.argv[2]) : `${ROOT}/dist/borg`;
await compile(outfile);
