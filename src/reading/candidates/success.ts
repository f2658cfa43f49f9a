import { holdsAny, startsWithAny } from "../sign.ts";
import { FAINT, SURE } from "./vocabulary.ts";
import { strengthOf } from "./words.ts";

const PASSED_STARTS = "ok ,PASS,SKIP,✓ ,✔,√ ,✅,(pass),(skip),--- PASS,--- SKIP,Subtest: ,SUCCESS,Success:".split(",");
const PASSED_MARKS =
  " PASSED, SKIPPED, XFAIL,... ok,...ok,... OK,... ignored,... skipped, OK ],[ RUN ,  PASS,  OK".split(",");
const FORESEEN = ["aught expected", "ot expected error", "aised as expected", "ailed as expected"];
const OF_NONE = ["no ", "0 ", " 0", "without ", "unchanged", "nothing to do", "nothing to be"];
/** `no lint errors`, `0 Error(s)`, `Failed: 0`, `would be left unchanged`. */
const NO_TROUBLE =
  /(?<![\w.:-])(?:no|0|without) (?:[a-z]+ ){0,2}(?:error|issue|problem|warning|fail|violation|vulnerabilit|offense|leak|unused|differen|finding|broken|conflict)\w*(?: or \w+)?|\b(?:errors?|fail\w+|broken \w+): +0(?![\w.:])|left unchanged|nothing to (?:be )?do/g;

export function isPassedTest(text: string): boolean {
  return startsWithAny(text, PASSED_STARTS) || holdsAny(text, PASSED_MARKS);
}

/** Whether the line says that something went well, even in words of trouble: `Success: no issues found`. */
export function reportsSuccess(text: string, lower: string): boolean {
  if (isPassedTest(text) || holdsAny(text, FORESEEN)) return true;
  const rest = holdsAny(lower, OF_NONE) && strengthOf(text) < SURE ? lower.replace(NO_TROUBLE, "") : lower;
  return rest !== lower && strengthOf(rest) <= FAINT && !rest.includes("expect");
}
