import type { Commands } from "../tool.ts";

const php = { manifests: "composer.json", reads: "PHP_ COMPOSER_ APP_ENV" };

export const commands: Commands = {
  tools: {
    "phpunit pest": {
      ...php,
      role: "test",
      operands: "selection",
      filters: "--filter= --group= --exclude-group= --testsuite=",
      idle: "--list-tests --list-groups --list-suites",
    },
    composer: {
      ...php,
      role: "package",
      forcing: "--no-scripts --ignore-platform-req=",
      verbs: { test: { role: "test" } },
    },
  },
  interpreters: {
    php: { inline: "-r", work: "-d=", idle: "-l --syntax-check" },
  },
  sources: ".php composer.json",
  routines: () => [
    { commands: "composer install, composer dump-autoload", words: "-n --no-interaction -q", installs: true },
  ],
  lockfiles: ["composer.lock"],
  runners: "composer phpunit",
};
