import type { Pack } from "./pack.ts";

export const perl: Pack = {
  sources: ".pl .pm",
  trailers: [
    "BEGIN failed--",
    "Compilation failed in require",
    "aborted due to compilation errors",
    "had compilation errors",
    "Looks like you",
    "Dubious, test returned",
  ],
};
