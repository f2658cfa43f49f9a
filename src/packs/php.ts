import type { Pack } from "./pack.ts";

export const php: Pack = {
  trailers: ["Errors parsing ", { has: "thrown in ", line: /^thrown in / }],
  remedies: () => [
    { error: /autoload\.php|Class \S+ not found/, fix: /\bcomposer (?:install|require|dump-?autoload)\b/ },
  ],
  lockfiles: ["composer.lock"],
};
