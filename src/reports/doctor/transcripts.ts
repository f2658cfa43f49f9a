import { agentNamed } from "../../sources/agents/catalog.ts";
import { findTranscripts } from "../../sources/transcripts/find.ts";
import { TRANSCRIPTS_VERSION } from "../../sources/transcripts/transcript.ts";
import { TranscriptProgress } from "../../store/transcript-progress.ts";
import { NAME } from "../../support/name.ts";
import { reasonOf } from "../../support/refusal.ts";
import { counted } from "../../views/phrases.ts";
import type { Check } from "./check.ts";

const MOST_FAULTS_SHOWN = 3;

function note(text: string, remedy: string): Check {
  return { subject: "transcripts", state: "note", text, remedy };
}

/** Names each agent whose past sessions `learn` has tried, and mostly got nothing from. */
export function transcriptChecks(store: string): Check[] {
  const progress = new TranscriptProgress(store);
  const faults: Check[] = [];
  const found = findTranscripts([], (path, fault) =>
    faults.push(note(`${path} cannot be read: ${reasonOf(fault)}`, `mend or remove it, then run \`${NAME} learn\``)),
  );
  const checks = [...Map.groupBy(found, ({ agent }) => agent)].flatMap(([agent, transcripts]) => {
    const title = agentNamed(agent)?.title;
    const tried = transcripts.flatMap(({ key }) => progress.get(key) ?? []);
    const empty = tried.filter(({ ms }) => ms === 0).length;
    const outdated = tried.filter(({ version }) => version < TRANSCRIPTS_VERSION).length;
    if (outdated > 0)
      return note(
        `an earlier ${NAME} read ${counted(outdated, "session")} of ${title}, and understood less`,
        `run \`${NAME} learn\``,
      );
    // Some sessions are only talk.
    if (empty * 2 <= tried.length) return [];
    return note(
      `${empty} of ${counted(tried.length, "session")} of ${title} gave no commands`,
      `if they ran any, their format is new to ${NAME}: upgrade it, and run \`${NAME} learn ${agent}\``,
    );
  });
  return [...checks, ...faults.slice(0, MOST_FAULTS_SHOWN)];
}
