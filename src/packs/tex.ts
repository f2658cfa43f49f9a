import type { Pack } from "./pack.ts";

export const tex: Pack = {
  sources: ".tex .sty .cls .bib",
  trailers: ["Emergency stop", "no output PDF file produced"],
};
