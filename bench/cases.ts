import { quote } from "../src/command/quote.ts";
import type { Case, Stage } from "./case.ts";
import { GROWTH_CASES } from "./growth.ts";
import { GUIDE_CASES } from "./guide.ts";
import { PEER_CASES } from "./peers.ts";
import type { Scene } from "./scene.ts";
import { SHELL_CASES } from "./shells.ts";
import { compare, type Trial } from "./timing.ts";
import { learning } from "./transcripts.ts";

const MB = 1024 * 1024;
const RELAY_MEMORY_MB = 80;
const LEARN = { ms: 30_000, mb: 300, againMs: 1000 };

function hookCase(what: string, event: Record<string, unknown>): Case {
  return { what, measure: ({ scene, empty }) => compare(60, scene().hook(event), empty) };
}

/** A command that prints 1 GB of a test runner's output. */
function gigabyte(here: Scene): string[] {
  const line = "tests/test_rates.py::test_convert[eur] PASSED                  [ 42%]\n";
  here.write("../log", line.repeat((32 * MB) / line.length));
  return ["cat", ...Array<string>(32).fill("../log")];
}

async function relay({ scene }: Stage): ReturnType<Case["measure"]> {
  const here = scene();
  const cat = gigabyte(here);
  const times = await compare(5, here.wrapped(...cat), here.timed(["sh", "-c", `${cat.join(" ")} | cat`]));
  const peak = here.peakMb("run", ...cat);
  return { ...times, remark: `peak ${peak.toFixed(0)} MB of ${RELAY_MEMORY_MB}`, missed: !(peak < RELAY_MEMORY_MB) };
}

async function learn({ scene }: Stage): ReturnType<Case["measure"]> {
  const large = scene();
  const times = await compare(1, learning(large, 1024 * MB), learning(scene(), 102.4 * MB));
  const againMs = await large.timed([large.binary, "learn"])();
  large.sh('rm -rf "$BORG_HOME"');
  const peak = large.peakMb("learn");
  const remark = `peak ${peak.toFixed(0)} MB of ${LEARN.mb}; again in ${againMs.toFixed(0)} ms of ${LEARN.againMs}`;
  return { ...times, remark, missed: !(times.ms < LEARN.ms && peak < LEARN.mb && againMs < LEARN.againMs) };
}

export const CASES: Record<string, Case> = {
  pass: {
    what: "a pass, against an empty binary + true",
    target: 1.5,
    measure({ scene, empty }) {
      const here = scene();
      return compare(200, here.wrapped("true"), empty, here.timed(["true"]));
    },
  },
  tool: {
    what: "a pass of make, against an empty binary + make",
    measure({ scene, empty }) {
      const here = scene();
      here.write("Makefile", "all:\n");
      return compare(100, here.wrapped("make"), empty, here.timed(["make"]));
    },
  },
  settings: {
    what: "a pass with a config.jsonc, against an empty binary + true",
    target: 1.6,
    measure({ scene, empty }) {
      const here = scene();
      here.sh('"$0" watch depotctl');
      return compare(200, here.wrapped("true"), empty, here.timed(["true"]));
    },
  },
  team: {
    what: "a pass in a repository that shares scars, against an empty binary + true",
    target: 1.6,
    measure({ scene, empty }) {
      const here = scene();
      here.sh(`${quote(here.binary)} share --all`);
      return compare(200, here.wrapped("true"), empty, here.timed(["true"]));
    },
  },
  open: {
    what: "a look while a failure is open, against an empty binary + true",
    target: 1.8,
    measure({ scene, empty }) {
      const here = scene();
      here.sh(`! ${quote(here.binary)} run ./job.sh`);
      return compare(200, here.wrapped("true"), empty, here.timed(["true"]));
    },
  },
  step: {
    what: "a possible step while a failure is open, against an empty binary + touch",
    target: 3,
    measure({ scene, empty }) {
      const here = scene();
      here.sh(`! ${quote(here.binary)} run ./job.sh`);
      return compare(60, here.wrapped("touch", "../step"), empty, here.timed(["touch", "../step"]));
    },
  },
  ...SHELL_CASES,
  recall: {
    what: "a known error until its hint, against an empty binary + the command",
    target: 2.3,
    measure({ scene, empty }) {
      const here = scene();
      return compare(60, here.untilHint(), empty, here.timed(["./job.sh"]));
    },
  },
  scars: {
    what: "that with 2,000 scars, against one",
    target: 1.3,
    measure: ({ scene }) => compare(60, scene().withScars(2000).untilHint(), scene().untilHint()),
  },
  failure: {
    what: "a new failure until its exit, against an empty binary + the command",
    measure({ scene, empty }) {
      const here = scene();
      return compare(40, here.newFailure(), empty, here.timed(["./job.sh"]));
    },
  },
  repository: {
    what: "a new failure in 20,000 files, against git status + one in a tiny repository",
    target: 1.5,
    measure({ scene }) {
      const large = scene().withFiles(20_000, true);
      return compare(20, large.newFailure(), large.timed(["git", "status", "--porcelain"]), scene().newFailure());
    },
  },
  relay: { what: "1 GB of output, against a pipe through cat", target: 1.5, measure: relay },
  watched: {
    what: "1 GB of output that borg reads on its way into a pipe, against a pipe through cat",
    measure({ scene }) {
      const here = scene();
      here.write("print.sh", `#!/bin/sh\n${gigabyte(here).join(" ")}\n`);
      const piped = (command: string): Trial => here.timed(["sh", "-c", `${command} | cat`, here.binary]);
      return compare(5, piped('"$0" run sh print.sh'), piped("sh print.sh | cat"));
    },
  },
  hook: {
    what: "an agent's hook after a look, against an empty binary + true",
    target: 1.7,
    measure({ scene, empty }) {
      const here = scene();
      const event = {
        hook_event_name: "PostToolUse",
        tool_input: { command: "ls" },
        tool_response: { stdout: "job.sh" },
      };
      return compare(100, here.hook(event), empty, here.timed(["true"]));
    },
  },
  "hook-recall": hookCase("an agent's hook after a known error, against an empty binary", {
    hook_event_name: "PostToolUseFailure",
    tool_input: { command: "./job.sh" },
    error: "Exit code 1\nError: the rates table is empty",
  }),
  learn: { what: "learning from 1 GB of transcripts, against a tenth of that", target: 10, measure: learn },
  ...PEER_CASES,
  ...GUIDE_CASES,
  ...GROWTH_CASES,
};
