import { ALTERNATE } from "../screen.ts";

/** Leaves out of the output what an editor or a pager shows: that is some file's text, and no error of the command. */
export class Transcript {
  private isAlternate = false;
  private isHidden = false;

  /** Such a program has the alternate screen, and reads single keys. */
  keep(output: string, readsKeys: boolean): string {
    if (!this.isAlternate && !output.includes("\x1b")) return output;
    let kept = "";
    let from = 0;
    const advance = (to: number): void => {
      this.isHidden = this.isAlternate && (this.isHidden || readsKeys);
      if (!this.isHidden) kept += output.slice(from, to);
      from = to;
    };
    for (const { index, 1: state } of output.matchAll(ALTERNATE)) {
      advance(index);
      this.isAlternate = state === "h";
    }
    advance(output.length);
    return kept;
  }
}
