import type { Case } from "./case.ts";
import { compare } from "./timing.ts";

/** borg against tools that people already put in front of a command, or in their shell's rc file. */
export const PEER_CASES: Record<string, Case> = {
  chronic: {
    what: "a pass, against chronic's",
    needs: "chronic",
    measure({ scene }) {
      const here = scene();
      return compare(100, here.wrapped("true"), here.timed(["chronic", "true"]));
    },
  },
  "thefuck-alias": {
    what: "a bash that evaluates its set-up, against one that evaluates thefuck's alias",
    needs: "thefuck",
    measure({ scene }) {
      const here = scene();
      const evaluating = (command: string): string[] => ["bash", "-c", `eval "$(${command})"`, here.binary];
      return compare(20, here.timed(evaluating('"$0" init bash')), here.timed(evaluating("thefuck --alias")));
    },
  },
  thefuck: {
    what: "a known error until its hint, against thefuck's search for a correction",
    needs: "thefuck",
    measure({ scene }) {
      const here = scene();
      return compare(20, here.untilHint(), here.timed(["thefuck", "--yes", "./job.sh"]));
    },
  },
};
