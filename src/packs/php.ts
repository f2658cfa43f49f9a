import type { Pack } from "./pack.ts";

export const php: Pack = {
  sources: ".php composer.json",
  routines: () => [
    { commands: "composer install, composer dump-autoload", words: "-n --no-interaction -q", installs: true },
  ],
  trailers: ["Errors parsing ", { has: "thrown in ", line: /^thrown in / }],
  remedies: () => [
    { error: /autoload\.php|Class \S+ not found/, fix: /\bcomposer (?:install|require|dump-?autoload)\b/ },
  ],
  lockfiles: ["composer.lock"],
};
