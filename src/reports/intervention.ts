/** Where a change belongs, and what each layer is about. */
export const LAYERS = {
  environment_contract: "Not allowed to run",
  action_realization: "Wrong names or arguments",
  trajectory_regulation: "Failing again and again",
  procedural_skill: "Fixes that belong in the repository",
};

export type Layer = keyof typeof LAYERS;

/** Something that keeps going wrong, and what to change for good. */
export interface Intervention {
  layer: Layer;
  target: string;
  trigger: string;
  intervention: string;
  evidence_count: number;
}

export interface Diagnosis {
  /** Ranked. It can be read more than once. */
  interventions: Iterable<Intervention>;
  parse_errors: number;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function byRank(a: Intervention, b: Intervention): number {
  return b.evidence_count - a.evidence_count || compareText(a.target, b.target) || compareText(a.layer, b.layer);
}

/** These few in their order, among many that are ranked already. */
export function ranked(few: Intervention[], many: Iterable<Intervention> = []): Iterable<Intervention> {
  return {
    *[Symbol.iterator]() {
      const left = few.toSorted(byRank);
      for (const other of many) {
        while (left[0] && byRank(left[0], other) <= 0) yield left.shift() as Intervention;
        yield other;
      }
      yield* left;
    },
  };
}

export function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}
