import { expect, test } from "bun:test";
import fc from "fast-check";
import { JOB, Repository } from "../../world.ts";
import { colleague } from "./team.ts";

const ERRORS = ["no rates", "no taxes", "no prices"];
const ACTIONS = ["fix", "fix", "note", "note", "unshare", "merge", "rebase", "rebase"];
const MOVES = 45;

/** A clone, and a model of it: each fix and note is a word, and it has seen some words shared and some withdrawn. */
class Clone {
  shared = new Set();
  withdrawn = new Set();
  own = new Map();

  constructor(repo, name) {
    this.repo = colleague(repo, name, "../remote.git");
    this.name = name;
  }

  live(error) {
    return [...this.shared.difference(this.withdrawn)].filter((word) => word.error === error);
  }

  /** Shares an error's line. If that changes it, it holds anew all that it has, whoever has withdrawn it meanwhile. */
  share(error, kind, text) {
    const mine = { ...this.own.get(error), [kind]: text };
    const kept = this.live(error).filter((word) => !word.text.includes(this.name));
    this.own.set(error, mine);
    const changes = this.repo.ok(`borg share ${this.idOf(error)} >/dev/null && git add .borg && git status --short`);
    if (changes === "") return;
    this.repo.commit();
    this.withdraw(error);
    for (const each of [...kept.map((word) => word.text), ...Object.values(mine)])
      this.shared.add({ error, text: each });
  }

  withdraw(error) {
    for (const word of this.live(error)) this.withdrawn.add(word);
  }

  idOf(error) {
    return this.repo.scars().find(({ error_line }) => error_line.endsWith(error)).id;
  }

  meet(error) {
    this.repo.ok(`echo ${error} >state; ! ${JOB}; git checkout -q state`);
  }

  fix(error) {
    const step = `./${this.name}-cure`;
    this.meet(error);
    this.repo.ok(`borg note last '${this.own.get(error)?.note ?? "draft"}'`);
    this.repo.ok(`borg edit ${this.idOf(error)} --step ${step} && borg edit ${this.idOf(error)} --only ${step}`);
    if (!this.own.get(error)?.note) this.repo.ok(`borg note ${this.idOf(error)} ''`);
    this.share(error, "fix", step);
  }

  note(error, nth) {
    this.meet(error);
    this.repo.ok(`borg note last ${this.name}-says-${nth}.`);
    this.share(error, "note", `${this.name}-says-${nth}.`);
  }

  unshare(error) {
    if (this.live(error).length === 0) return;
    this.repo.ok(`borg unshare ${this.idOf(error)} && git commit -qam unshare`);
    this.withdraw(error);
  }

  /** A conflict would fail the pull. */
  sync(remote, how) {
    this.repo.ok(`git pull -q --no-edit ${how} && git push -q`);
    for (const set of ["shared", "withdrawn"]) {
      remote[set] = remote[set].union(this[set]);
      this[set] = new Set(remote[set]);
    }
  }

  /** The words that someone with no memory reads in this clone. */
  read(error) {
    const fresh = "export BORG_HOME=$PWD/../nobody;";
    const scar = this.repo.json(`${fresh} borg list --json`).find(({ error_line }) => error_line.endsWith(error));
    const { note, episodes = [] } = scar ? this.repo.json(`${fresh} borg show --json ${scar.id}`) : {};
    return [...(note?.split("; ") ?? []), ...episodes.flatMap(({ steps }) => steps)].sort();
  }
}

test.each([1, 13])("three clones lose no fix or note, and revive none, in the order of seed %d", (seed) => {
  const repo = new Repository();
  repo.ok("git clone -q --bare . ../remote.git");
  const clones = ["ann", "bob", "cat"].map((name) => new Clone(repo, name));
  const remote = { shared: new Set(), withdrawn: new Set() };
  const move = fc.tuple(fc.constantFrom(...clones), fc.constantFrom(...ACTIONS), fc.constantFrom(...ERRORS));
  for (const [nth, [clone, action, error]] of fc.sample(fc.noBias(move), { seed, numRuns: MOVES }).entries()) {
    if (action === "merge" || action === "rebase") clone.sync(remote, action === "merge" ? "--no-rebase" : "--rebase");
    else clone[action](error, nth);
  }
  for (const clone of [...clones, ...clones]) clone.sync(remote, "--no-rebase");
  for (const clone of clones) {
    const expected = ERRORS.map((error) => [...new Set(clone.live(error).map(({ text }) => text))].sort());
    expect(ERRORS.map((error) => clone.read(error))).toEqual(expected);
    expect(expected.flat().length).toBeGreaterThan(2);
  }
});
