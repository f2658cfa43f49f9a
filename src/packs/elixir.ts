import type { Pack } from "./pack.ts";

export const elixir: Pack = {
  trailers: ["== Compilation error in", "cannot compile module"],
  remedies: () => [{ error: /dependenc/, fix: /\bmix deps\./ }],
  lockfiles: ["mix.lock"],
};
