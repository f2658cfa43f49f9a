import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { parseArgs } from "node:util";
import { historiesIn, type Trouble, troublesIn } from "./recorded.ts";
import { switchOff } from "./rules.ts";
import { figuresOf, judge, type Row } from "./score.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repo: { type: "string", default: "" },
    without: { type: "string" },
    explain: { type: "boolean" },
    verbose: { type: "boolean", short: "v" },
  },
});
const [folder] = positionals;
if (!folder) {
  console.error("usage: bun bench/sessions/main.ts FOLDER [--repo PART] [--without RULE] [-v] [--explain]");
  process.exit(2);
}
if (values.without) switchOff(values.without);
const { Player } = await import("./player.ts");

function summary(rows: Row[]): string {
  return Object.entries(figuresOf(rows))
    .map(([name, [good, all]]) => `${name} ${Math.round((100 * good) / (all || 1))}% (${good.toFixed(1)} of ${all})`)
    .join(", ");
}

const onReason = values.explain ? (lines: string[]) => console.log(lines.join("\n")) : undefined;
const troubles = troublesIn(folder);
const all: Row[] = [];
for (const sessions of historiesIn(folder, values.repo)) {
  const { repo = "", manifests = [] } = sessions[0] ?? {};
  const scratch = realpathSync(mkdtempSync(`${tmpdir()}/borg-sessions-`));
  try {
    const [player, taught] = [new Player(scratch, manifests, onReason), new Set<Trouble>()];
    const known = troubles.filter((trouble) => trouble.repo === repo);
    let brief = "";
    const rows = sessions.flatMap((session) => {
      const told = player.play(session);
      brief = told.brief;
      return judge(session, told, known, taught);
    });
    if (values.verbose) {
      for (const { verdict, subject, where, text } of rows) console.log(verdict, repo, subject, where, text);
      console.log(brief);
    }
    console.log(`${repo}: ${summary(rows)}`);
    all.push(...rows);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
console.log(`all: ${summary(all)}`);
