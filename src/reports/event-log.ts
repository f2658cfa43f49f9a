import { maskShapes } from "../secrets/mask.ts";
import { quotedError } from "../views/wording.ts";
import { Counter } from "./counter.ts";
import { compareText, type Intervention, type Layer, times } from "./intervention.ts";

const ERROR_FIELDS = ["error", "message", "reason", "trajectory_persist_error"];
const MALFORMED = /no tool|not registered|param|schema|required|type mismatch|invalid argument|unknown tool/i;
/** Past this many targets, errors are still classified but no longer quoted. */
const MOST_QUOTES = 5000;
const QUOTE_SOURCE = 600;
const COLLECT_EVERY = 10_000;
const MARKS = { runtime: 1, malformed: 2 };

interface Rule {
  layer: Layer;
  happened: string;
  advice: string;
}

const RULES = {
  action_rejected: {
    layer: "environment_contract",
    happened: "was rejected",
    advice: "Allow it, or say in the tool's description when it may be used.",
  },
  action_failed: {
    layer: "trajectory_regulation",
    happened: "failed",
    advice: "Stop after the second identical failure, and mend the cause or take another way.",
  },
  action_retrying: {
    layer: "trajectory_regulation",
    happened: "was retried",
    advice: "Cap its retries, and change something before each one.",
  },
  replan_exhausted: {
    layer: "trajectory_regulation",
    happened: "failed with every new plan that was allowed",
    advice: "Split the goal, or hand it to a person sooner.",
  },
} satisfies Record<string, Rule>;

const MALFORMED_CALL: Rule = {
  layer: "action_realization",
  happened: "was called with a wrong name or wrong arguments",
  advice: "Check the tool's name and arguments against its schema before the call is made.",
};

type Kind = keyof typeof RULES;

const KINDS = Object.keys(RULES) as Kind[];

function idOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? `${value}` : "";
}

function errorText(data: unknown): string {
  const parts = ERROR_FIELDS.map((field) => (data as Record<string, unknown> | null | undefined)?.[field]);
  return parts.filter((part) => typeof part === "string" && part.trim() !== "").join(" ");
}

/** An agent runtime's events, tallied for each kind and action. */
export class EventTally {
  private readonly counter = new Counter();
  private readonly quotes = new Map<number, string>();
  private handled = 0;

  add({ kind, action_id, proposal_id, data }: Record<string, unknown>): void {
    this.pace();
    const index = KINDS.indexOf(kind as Kind);
    const target = kind === "replan_exhausted" ? `proposal:${idOf(proposal_id) || "unknown"}` : idOf(action_id);
    if (index < 0 || !target) return;
    const place = this.counter.add(`${index}${target}`);
    // The first event with an error text speaks for all.
    const text = this.counter.markAt(place) ? "" : errorText(data);
    if (!text) return;
    this.counter.setMark(place, kind === "action_failed" && MALFORMED.test(text) ? MARKS.malformed : MARKS.runtime);
    if (this.quotes.size >= MOST_QUOTES) return;
    // A slice would keep the whole text alive.
    this.quotes.set(place, Buffer.from(quotedError(maskShapes(text.slice(0, QUOTE_SOURCE)))).toString());
  }

  /** Ranked. There can be half a million, so each is worded only as it is read. */
  interventions(least: number): Iterable<Intervention> {
    const { counter } = this;
    const places = Uint32Array.from(counter.atLeast(least)).sort(
      (a, b) =>
        counter.countAt(b) - counter.countAt(a) ||
        counter.compare(a, b, 1) ||
        compareText(this.ruleAt(a).layer, this.ruleAt(b).layer),
    );
    return { [Symbol.iterator]: () => places.values().map((place) => this.interventionAt(place)) };
  }

  /** Left alone, the collector lets garbage pile up in proportion to the counter's size. */
  private pace(): void {
    if (++this.handled % COLLECT_EVERY === 0 && typeof Bun !== "undefined") Bun.gc(true);
  }

  private ruleAt(place: number): Rule {
    const kind = KINDS[Number(this.counter.keyAt(place)[0])] as Kind;
    return this.counter.markAt(place) === MARKS.malformed ? MALFORMED_CALL : RULES[kind];
  }

  private interventionAt(place: number): Intervention {
    this.pace();
    const { layer, happened, advice } = this.ruleAt(place);
    const count = this.counter.countAt(place);
    const quote = this.quotes.get(place);
    const trigger = `It ${happened} ${times(count)}${quote ? `: ${quote}` : "."}`;
    return { layer, target: this.counter.keyAt(place).slice(1), trigger, intervention: advice, evidence_count: count };
  }
}
