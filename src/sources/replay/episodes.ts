import { type EpisodeKind, ODDS } from "./presets.ts";
import { type Fault, fixOf } from "./project.ts";
import type { Events, Session, Stage } from "./session.ts";
import { analysis, CHECKS, type Tool } from "./tools.ts";

/** A piece of work. A later episode may return to it, and meet its fault again. */
export interface Episode {
  kind: EpisodeKind;
  tool: Tool;
  files: string[];
  fault: Fault | undefined;
}

const MAY_MEET: Record<EpisodeKind, (fault: Fault) => boolean> = {
  explore: () => false,
  implement: ({ trouble }) => trouble.tool !== analysis && !trouble.remedy,
  validate: ({ trouble }) => trouble.tool !== analysis,
  analyze: ({ trouble }) => trouble.tool === analysis,
};

export function planEpisode(kind: EpisodeKind, { random, project }: Stage): Episode {
  const faults = project.faults.filter(MAY_MEET[kind]);
  const fault = faults.length > 0 && random.chance(ODDS.fault) ? random.zipf(faults) : undefined;
  const tool = fault?.trouble.tool ?? (kind === "analyze" ? analysis : random.zipf(CHECKS));
  const files = Array.from({ length: random.between(1, 4) }, () =>
    kind === "explore" ? random.zipf(project.sources) : project.sourceOf(tool),
  );
  return { kind, tool, files, fault };
}

/** What people do before they find the fix. */
function* flounder(session: Session, { file, trouble: { tool } }: Fault): Events {
  const { random, project } = session.stage;
  if (random.chance(ODDS.rerun)) yield* session.check(tool);
  if (random.chance(ODDS.look)) yield session.look(file);
  if (random.chance(ODDS.wrongEdit)) {
    const guess = project.sourceOf(tool);
    yield session.edit(guess, "guess");
    yield* session.check(tool);
    if (random.chance(0.5)) yield session.edit(guess, "guess", null);
  }
  if (random.chance(ODDS.unrelatedEdit)) yield session.unrelatedEdit();
}

/** Runs a tool and deals with what it says, until it passes or the session gives up. */
function* getPassing(session: Session, tool: Tool): Events {
  const { random, project } = session.stage;
  for (let found = yield* session.check(tool); found !== "pass"; found = yield* session.check(tool)) {
    if (found === "flake") {
      if (random.chance(ODDS.misread)) yield session.unrelatedEdit();
      continue;
    }
    yield* flounder(session, found);
    if (random.chance(ODDS.giveUp)) return;
    yield* session.cure(found);
    const [edited] = fixOf(found).edits;
    if (edited && random.chance(ODDS.slip)) {
      yield* session.cause(
        project.fault({ tool, cure: "edit here", message: () => tool.syntaxError, hides: true }, edited),
      );
    }
  }
}

export function* playEpisode(session: Session, { kind, tool, files, fault }: Episode): Events {
  const { random, project } = session.stage;
  if (kind === "explore") {
    for (const file of files) yield session.look(file);
    return;
  }
  if (kind === "implement") for (const file of files) yield session.edit(file, `part${random.between(1, 6)}`);
  if (fault) yield* session.cause(fault);
  else if (kind === "implement" && tool.assertion && random.chance(ODDS.bug)) {
    const message = tool.assertion(random.between(0, 11));
    yield* session.cause(project.fault({ tool, cure: "edit here", message: () => message }, random.pick(files)));
  }
  yield* getPassing(session, tool);
  if (kind === "validate") yield* getPassing(session, random.pick(CHECKS));
}
