import { typedWords } from "../../../command/words.ts";
import type { RunEvent, TrueFix, Truth } from "../history.ts";
import { MESSY_ODDS as ODDS, type Preset } from "../presets.ts";
import { Project, WORDS } from "../project.ts";
import type { Random } from "../random.ts";
import { type Events, Session, type Stage } from "../session.ts";
import { jest, pytest, type Tool } from "../tools.ts";
import { IDLE_STEPS, SCRIPTS, TROUBLES, type Trouble } from "./troubles.ts";

const CAUSES = 14;
const TAIL = 20;
const DAY_MS = 86_400_000;

interface Cause {
  id: string;
  trouble: Trouble;
  subject: string;
  fixedBefore: boolean;
}

/** A run as people and agents type it: often behind something that hides its status, or all of its output. */
function run(session: Session, cmd: string, output: string, exit: number, truth?: Truth): RunEvent {
  const { random } = session.stage;
  const forms: [cmd: string, output: string][] = [
    [`${cmd} 2>&1 | tail -${TAIL}`, output.split(/^/m).slice(-TAIL).join("")],
    [`${cmd}; echo $?`, `${output}${exit}\n`],
  ];
  const event = random.chance(ODDS.hidden)
    ? session.command(...random.pick(forms))
    : session.command(cmd, output, exit);
  return { ...event, ...(truth ? { truth } : {}) };
}

function* unrelatedWork(session: Session): Events {
  const { random } = session.stage;
  while (random.chance(ODDS.unrelatedEdit)) yield session.unrelatedEdit();
  while (random.chance(ODDS.unrelatedStep)) yield run(session, random.zipf(IDLE_STEPS), "", 0);
}

/** A bug in new code, which an edit mends and which never comes back, though its words may. */
function* bug(session: Session, tool: Tool, cmd: string): Events {
  const { random, project } = session.stage;
  const file = project.sourceOf(tool);
  const id = `bug${random.hex(6)}`;
  const message = random.pick([
    tool.assertion?.(random.between(0, 3)),
    tool.syntaxError,
    "TypeError: 'NoneType' object is not iterable",
  ]);
  const output = tool.failed({ message: message ?? tool.syntaxError, file, topic: random.pick(WORDS) }, random);
  yield run(session, cmd, output, tool.exit, {
    cause: id,
    fix: { edits: [file], steps: [], words: [] },
    repeat: false,
  });
  yield* unrelatedWork(session);
  yield session.edit(file, id);
  yield run(session, cmd, tool.passed(random), 0);
}

function* meet(session: Session, cause: Cause): Events {
  const { random } = session.stage;
  const { trouble, subject, id } = cause;
  const { tool, cure } = trouble;
  const topic = random.pick(WORDS);
  const failing = trouble.command(topic);
  const working = "step" in cure ? failing : cure.command(subject, topic);
  const fix: TrueFix =
    "step" in cure
      ? { edits: [], steps: [cure.step(subject)], words: [] }
      : { edits: [], steps: [], words: typedWords(working) };
  const fail = (): RunEvent =>
    run(session, failing, trouble.output(subject, topic, random), trouble.exit, {
      cause: id,
      fix,
      repeat: cause.fixedBefore,
    });

  yield fail();
  if (random.chance(ODDS.vainTry)) {
    yield* unrelatedWork(session);
    yield fail();
  }
  // This shows nothing, and must not be taken for the error's end.
  if (random.chance(ODDS.filtered)) yield session.command(`${failing} 2>&1 | grep -c passed`, "0\n", 1);
  if (random.chance(ODDS.giveUp)) return;
  for (const step of fix.steps) {
    yield* unrelatedWork(session);
    yield run(session, step, "done\n", 0);
  }
  if (random.chance(ODDS.unrelatedEdit)) yield* unrelatedWork(session);
  cause.fixedBefore = true;
  if (random.chance(ODDS.nextFailure)) yield* bug(session, tool, working);
  else yield run(session, working, tool.passed(random), 0);
}

/** One person's days in a project, with as much going on between a failure and its end as in recorded sessions. */
export function* messyTrace(name: string, preset: Preset, random: Random, ms: number): Events {
  const stage: Stage = { project: new Project(preset.files, random), random, ms };
  yield {
    event: "trace",
    name,
    files: { ...stage.project.files(), ...Object.fromEntries(SCRIPTS.map((path) => [path, ""])) },
  };
  const causes = new Map<string, Cause>();
  while (causes.size < CAUSES) {
    const [nth, subject] = [random.between(0, TROUBLES.length - 1), random.pick(WORDS)];
    const trouble = TROUBLES[nth] as Trouble;
    const id = `cause${nth}${trouble.output(subject, "", random).includes(subject) ? `-${subject}` : ""}`;
    causes.set(id, { id, trouble, subject, fixedBefore: false });
  }
  for (let turns = 0, day = 1; ; day++) {
    const session = new Session(`day${day}`, stage);
    const tool = random.pick([pytest, jest]);
    const work = [
      unrelatedWork(session),
      meet(session, random.zipf([...causes.values()])),
      bug(session, tool, tool.command),
    ];
    for (const event of work.flatMap((events) => [...events])) {
      yield event;
      if (event.event === "run" && ++turns === preset.turns) return;
    }
    if (random.chance(ODDS.pause)) stage.ms += DAY_MS;
  }
}
