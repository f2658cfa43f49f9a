import type { Pack } from "./pack.ts";

export const tex: Pack = {
  trailers: ["Emergency stop", "no output PDF file produced"],
};
