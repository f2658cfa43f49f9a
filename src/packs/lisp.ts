import type { Pack } from "./pack.ts";

export const lisp: Pack = {
  sources: ".el .lisp .clj .scm",
  trailers: ["unhandled condition in"],
};
