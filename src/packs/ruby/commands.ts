import type { Commands } from "../tool.ts";

const ruby = { manifests: "Gemfile", reads: "BUNDLE_ GEM_ RUBY RAILS_ RACK_ENV" };

export const commands: Commands = {
  tools: {
    rspec: {
      ...ruby,
      role: "test",
      operands: "selection",
      quiet: "-b -f= --format= --backtrace --fail-fast --only-failures",
      filters: "-e= -t= --example= --tag=",
    },
    "rake rails": {
      ...ruby,
      role: "build",
      operands: "targets",
      quiet: "-t --trace",
      idle: "-T --tasks -n -P --prereqs",
    },
    "bundle bundler gem": { ...ruby, role: "package", verbs: {} },
  },
  launchers: [{ words: "rbenv exec" }, { words: "bundle exec" }],
  interpreters: {
    ruby: { inline: "-e", work: "-I= -r=", idle: "-c", reads: "RUBY GEM_" },
  },
  flagVariables: {
    SPEC_OPTS: "rspec",
    RUBOCOP_OPTS: "rubocop",
  },
  sources: ".rb .rake .erb .gemspec Gemfile Rakefile .ruby-version",
  routines: () => [{ commands: "bundle, bundle install", words: "--quiet --jobs=*", installs: true }],
  lockfiles: ["Gemfile.lock"],
  runners: "bundle rake rspec",
  clients: { gem: { work: "install update build" } },
  prompts: "irb",
  projectDefined: "rake",
};
