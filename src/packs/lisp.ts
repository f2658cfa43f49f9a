import type { Pack } from "./pack.ts";

export const lisp: Pack = {
  trailers: ["unhandled condition in"],
};
