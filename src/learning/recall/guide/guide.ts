import { goneFrom } from "./needs.ts";
import { inSetupOrder } from "./order.ts";
import { type Group, rankedLessons, type Surroundings, sessionsOf, withoutRepeats } from "./ranking.ts";
import type { Section, Tip } from "./tip.ts";

/** A guide is read whole, so a section has only its likeliest lessons. */
const MOST_LESSONS = 12;
/** Once this many sessions have met errors here, a weak tip that only one of them needed is no news for a newcomer. */
const SESSIONS_TO_TELL = 5;

export type Guide = Record<Section, Tip[]>;

function isForWhatIsLeft({ about }: Tip, { files }: Surroundings): boolean {
  return goneFrom(about, files).length === 0;
}

/** What a newcomer needs. */
export function guideOf(tips: Tip[], around: Surroundings): Guide {
  const current = tips.filter((tip) => !tip.briefOnly && isForWhatIsLeft(tip, around));
  const isYoung = sessionsOf(tips) < SESSIONS_TO_TELL;
  const lessons = rankedLessons(current, around).filter(
    ({ tip, sessions }) => sessions > 1 || !!tip.note || (!tip.mayPass && (!tip.weak || isYoung)),
  );
  const of = (section: Section): Group[] => lessons.filter(({ tip }) => tip.section === section).slice(0, MOST_LESSONS);
  const others = withoutRepeats([...of("setup"), ...of("habits"), ...of("machine")]).map(({ tip }) => tip);
  return {
    setup: inSetupOrder(of("setup").flatMap(({ all }) => all)),
    habits: others.filter(({ section }) => section === "habits"),
    machine: others.filter(({ section }) => section === "machine"),
  };
}

/** What a session is likeliest to need. A habit that keeps being needed counts though its script is written anew each time. */
export function likeliestTips(tips: Tip[], around: Surroundings, most: number): Tip[] {
  const current = tips.filter(
    (tip) => tip.section === "setup" || tip.sessions.length > 1 || isForWhatIsLeft(tip, around),
  );
  return withoutRepeats(rankedLessons(current, around).slice(0, most)).map(({ tip }) => tip);
}

/** These tips, with the steps of the set-up among them in their order. */
export function withSetupInOrder(tips: Tip[], all: Tip[]): Tip[] {
  const isStep = ({ section }: Tip): boolean => section === "setup";
  const commands = new Set(tips.filter(isStep).flatMap((tip) => tip.commands));
  const related = all.filter((tip) => isStep(tip) && tip.commands.some((each) => commands.has(each)));
  const order = inSetupOrder(related).map((tip) => tip.commands[0]);
  const placeOf = (tip: Tip): number => order.indexOf(tip.commands.at(-1) ?? "");
  const steps = tips.filter(isStep).sort((a, b) => placeOf(a) - placeOf(b));
  return tips.map((tip) => (isStep(tip) ? (steps.shift() as Tip) : tip));
}
