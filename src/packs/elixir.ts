import type { Pack } from "./pack.ts";

export const elixir: Pack = {
  sources: ".ex .exs .erl",
  routines: () => [{ commands: "mix deps.get, mix compile" }],
  trailers: ["== Compilation error in", "cannot compile module"],
  remedies: () => [{ error: /dependenc/, fix: /\bmix deps\./ }],
  lockfiles: ["mix.lock"],
};
