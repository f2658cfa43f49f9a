import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { paths } from "../src/store/layout.ts";
import type { Case } from "./case.ts";
import type { Scene } from "./scene.ts";
import { compare, type Trial } from "./timing.ts";

const SCARS = 2000;
const GUIDE_MS = 100;
const START = { hook_event_name: "SessionStart", source: "startup" };

/** The hardest memory for a guide: every scar has a step or a flag of its own to advise. */
function withTips(scene: Scene, count: number): Scene {
  const name = (n: number): string => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)] ?? "");
  const scars = Array.from({ length: count - 1 }, (_, n) => {
    const fix = n % 2 ? { fix_steps: [`make ${name(n)}`] } : { fix_cmd: `./job.sh --${name(n)}` };
    return JSON.stringify({
      kind: "scar",
      error_line: `KeyError: 'rate_${name(n)}'`,
      failed_cmd: "./job.sh",
      ms: n,
      ...fix,
    });
  });
  scene.write("../scars.jsonl", scars.join("\n"));
  scene.sh('"$0" import ../scars.jsonl');
  return scene;
}

/** As in a working day, a record has changed since the last trial. */
function afterLearning(scene: Scene, trial: Trial): Trial {
  const folder = paths.memories(scene.store);
  const path = `${folder}/${readdirSync(folder)[0]}`;
  const [line] = readFileSync(path, "utf8").split("\n");
  return () => {
    writeFileSync(path, `${line}\n`, { flag: "a" });
    return trial();
  };
}

function start(scene: Scene): Trial {
  return afterLearning(scene, scene.hook(START));
}

export const GUIDE_CASES: Record<string, Case> = {
  start: {
    what: "a session's start with 2,000 scars, against ten",
    target: 1.5,
    measure: ({ scene }) => compare(30, start(withTips(scene(), SCARS)), start(withTips(scene(), 10))),
  },
  guide: {
    what: `guide with 2,000 scars, against an empty program; at most ${GUIDE_MS} ms`,
    async measure({ scene, empty }) {
      const large = withTips(scene(), SCARS);
      const guide = large.timed([large.binary, "guide"]);
      const first = await guide();
      const times = await compare(20, afterLearning(large, guide), empty);
      return {
        ...times,
        remark: `${first.toFixed(0)} ms the first time after a rewrite`,
        missed: times.ms >= GUIDE_MS,
      };
    },
  },
};
