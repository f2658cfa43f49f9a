/** Where a change belongs, and what each layer is about. */
export const LAYERS = {
  environment_contract: "Refused before they ran",
  action_realization: "Malformed calls",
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
  interventions: Intervention[];
  parse_errors: number;
}

/** By code unit, so that the order is the same in every locale. */
function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function ranked(interventions: Intervention[]): Intervention[] {
  return interventions.toSorted(
    (a, b) => b.evidence_count - a.evidence_count || compare(a.target, b.target) || compare(a.layer, b.layer),
  );
}

export function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}
