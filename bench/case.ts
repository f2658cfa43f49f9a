import type { Scene } from "./scene.ts";
import type { Comparison, Trial } from "./timing.ts";

/** What a case has to work with. `empty` runs a compiled Bun program that does nothing. */
export interface Stage {
  scene(): Scene;
  empty: Trial;
}

export interface Case {
  what: string;
  target?: number;
  /** A program without which it is skipped. */
  needs?: string;
  measure(stage: Stage): Promise<Comparison & { remark?: string; missed?: boolean }>;
}
