import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { completionScript } from "../src/cli/completion/script.ts";
import { COMMANDS } from "../src/cli/table.ts";
import { ROOT } from "./compile.ts";
import { manPage } from "./manual/man-page.ts";
import { reference } from "./manual/reference.ts";

/** Everything that is written from the command table. */
const FILES: Record<string, string> = {
  "completions/borg.bash": completionScript("bash", COMMANDS, "borg"),
  "completions/_borg": completionScript("zsh", COMMANDS, "borg"),
  "completions/borg.fish": completionScript("fish", COMMANDS, "borg"),
  "man/borg.1": manPage(),
  "docs/commands.md": reference(),
};

const words = process.argv.slice(2);
const check = words.includes("--check");
const [root = ROOT, extra] = words.filter((word) => word !== "--check");
if (extra || root.startsWith("-")) {
  console.error("usage: bun scripts/generate.ts [--check] [FOLDER]");
  process.exit(2);
}

for (const [name, text] of Object.entries(FILES)) {
  const path = join(root, name);
  if (existsSync(path) && readFileSync(path, "utf8") === `${text}\n`) continue;
  if (check) {
    console.error(`${name} is stale; run \`bun scripts/generate.ts\``);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
    console.log(name);
  }
}
