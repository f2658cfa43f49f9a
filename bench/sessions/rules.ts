import { readFileSync } from "node:fs";

/** The rules that can be switched off: each is a function in a file under src/learning, and what it then returns. */
const OFF: Record<string, Record<string, string>> = {
  "advice/advice": {
    allThatChanged: "[]",
    hasRivals: "false",
    hasWorkedTwice: "false",
    isLoneRoutine: "false",
    isOutranked: "false",
    isPassedOver: "false",
    needsPointer: "false",
  },
  "advice/evidence": {
    doesLessWork: "false",
    isAlwaysThere: "false",
    isNamed: "false",
    isOnlyCosmetic: "false",
    isRecommended: "false",
    isRemedy: "false",
    isTraced: "false",
    isUnrelated: "false",
    isWrittenBy: "false",
    namesItsTarget: "false",
  },
  "advice/track-record": { worthOf: "1" },
  "episodes/dodges": {
    dropsWork: "false",
    hasOtherOperands: "false",
    isOtherPlace: "false",
    letsThrough: "false",
    selects: "true",
  },
  "episodes/ending": { stageOf: "1", whyNotRetried: "undefined", whyOnlyHidden: "undefined" },
  "episodes/episode": { isRoutine: "false" },
  "episodes/outcome": { blamedIn: "undefined" },
  "episodes/retry": { isLaunched: "false", takesOperands: "false" },
  "episodes/mended": {
    knownStandIn: "undefined",
    otherStart: "undefined",
    renamedFlag: "undefined",
    mendedPiece: "undefined",
    mendedWord: "undefined",
    respelledWord: "undefined",
    startOfPath: "undefined",
  },
  "recall/family": { borrowedRewrite: "undefined", borrowedSteps: "undefined" },
  "recall/hint": {
    classHint: "undefined",
    elsewhereHint: "undefined",
    flakyHint: "undefined",
    protocolHint: "undefined",
  },
  "recall/omissions": { hasOldOperand: "false", isForElsewhere: "false", isStillActive: "false" },
};

export const RULES = Object.values(OFF).flatMap((rules) => Object.keys(rules));

/** Rewrites a rule's source as it is loaded, so that borg itself needs no switches. Call it before any import of the rules. */
export function switchOff(rule: string): void {
  const [file, rules] = Object.entries(OFF).find(([, own]) => Object.hasOwn(own, rule)) ?? [];
  if (!rules) throw new Error(`there is no rule "${rule}"; there are ${RULES.join(", ")}`);
  Bun.plugin({
    name: rule,
    setup(build) {
      build.onLoad({ filter: new RegExp(`/src/learning/${file}\\.ts$`) }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        const contents = source.replace(
          new RegExp(`function ${rule}\\([^]*?\\): .* \\{\\n`),
          `$&return ${rules[rule]};\n`,
        );
        if (contents === source) throw new Error(`${path} has no function ${rule}`);
        return { contents, loader: "ts" };
      });
    },
  });
}
