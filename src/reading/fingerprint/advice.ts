import { meaningsIn } from "../candidates/words.ts";

const SENTENCE_END = /(?<![A-Z.]|\be\.g|\bi\.e|\bvs)[.!] +(?=[A-Za-z])/g;
const ADVISES =
  /^(?:Please|Try|Run|Use|See|Add|Set|Define|Select|Check|Make sure|Ensure|Consider|Install|Visit|Refer|Learn|Perhaps|You (?:may|can|might|need|should|must)|If (?:you|this)|For (?:more|details|help)|To (?:fix|resolve)|Is |Are you|Did you|Have you|Do you)\b/;
const NAMES_A_SUBJECT = /'\S+'|"\S+"|\w[/@_]\w|\w\.[a-z]/;

function statesTrouble(text: string): boolean {
  return text.includes(": ") || meaningsIn(text).some((meaning) => meaning.class !== "failed");
}

/** A message without the sentences that only explain or advise, which tools reword from one version to the next. */
export function withoutAdvice(text: string): string {
  if (!text.includes(". ") && !text.includes("! ")) return text;
  for (const { index, 0: gap } of text.matchAll(SENTENCE_END)) {
    const [said, rest] = [text.slice(0, index), text.slice(index + gap.length)];
    const isQuoted = said.split('"').length % 2 === 0;
    if (isQuoted || !said.includes(" ")) continue;
    // Advice may be all that names the subject: "Missing setting. Set DATABASE_URL."
    if (
      NAMES_A_SUBJECT.test(said)
        ? ADVISES.test(rest) || !statesTrouble(rest)
        : ADVISES.test(rest) && said.split(" ").length > 4 && !/['"_]/.test(rest.split(". ")[0] ?? "")
    )
      return said;
  }
  return text;
}
