import { Repository } from "../../world.ts";

export const FILE = ".borg/scars.jsonl";
export const BUILD = "borg run -- tally";
export const NO_TABLE = "error: the tariff table has not been built";

/** The same world as someone else sees it: their clone, their store and their session. */
export function colleague(repo, name, from = ".") {
  repo.ok(`git clone -q ${from} ../${name}`);
  const env = { ...repo.env, BORG_HOME: `${repo.root}/${name}-store`, BORG_SESSION_ID: name, USER: name };
  return Object.assign(Object.create(repo), { cwd: `${repo.root}/${name}`, store: env.BORG_HOME, env });
}

/** A repository in which `tally`, from any folder, fails until `./tariffs.sh` or `./other.sh` has run. */
export function project() {
  const repo = new Repository();
  const top = '"$(git rev-parse --show-toplevel)"';
  repo.write("../bin/tally", `#!/bin/sh\n[ -e ${top}/made ] || { echo '${NO_TABLE}' >&2; exit 1; }\n`);
  for (const name of ["tariffs.sh", "other.sh"]) repo.write(name, `#!/bin/sh\ntouch ${top}/made\n`);
  repo.write("apps/till/README", "");
  repo.write(".gitignore", "made\n.env\n");
  repo.commit();
  return repo;
}

/** Meets the error, cures it and brings it back. Returns what borg said on the pass. */
export function cure(repo, step = "./tariffs.sh", before = "") {
  repo.fails(`${before} ${BUILD}`);
  return repo.sh(`borg run -- ${step} && ${before} ${BUILD} && rm made`).err;
}

export function linesOf(repo) {
  return repo.read(FILE).split("\n").filter(Boolean).map(JSON.parse);
}

export function pull(repo, from) {
  repo.commit();
  from.commit();
  repo.ok(`git pull -q --no-rebase --no-edit ${from.cwd} main`);
}
