import type { Call } from "../command.ts";
import { changeWatched } from "./watch.ts";

export default function unwatch({ operands }: Call): number {
  return changeWatched(operands, false);
}
