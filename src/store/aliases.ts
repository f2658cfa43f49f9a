import { namesIn, parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { FORMAT_VERSION, paths } from "./layout.ts";

/** Which repository something (a `.git` folder, a root commit, a remote) belongs to. */
export interface Alias {
  repo: string;
  /** For a checkout that had no commit yet: where to look again. */
  unborn?: string;
}

const REPO_ID = /^[\w.-]+$/;

function read(path: string): Alias | undefined {
  const alias = parseObject(readIfPresent(path)?.toString());
  if (alias?.v !== FORMAT_VERSION || typeof alias.repo !== "string" || !REPO_ID.test(alias.repo)) return undefined;
  return { repo: alias.repo, ...(typeof alias.unborn === "string" ? { unborn: alias.unborn } : {}) };
}

/** One small file for each alias. The thing itself is only hashed: a remote may hold a password. */
export class Aliases {
  private readonly folder: string;

  constructor(
    home: string,
    private readonly onFault: (fault: unknown) => void,
  ) {
    this.folder = paths.aliases(home);
  }

  get(thing: string): Alias | undefined {
    return read(`${this.folder}/${hash64(thing)}.json`);
  }

  set(thing: string, alias: Alias): void {
    try {
      replaceFile(`${this.folder}/${hash64(thing)}.json`, JSON.stringify({ v: FORMAT_VERSION, ...alias }));
    } catch (fault) {
      // A read-only store still recalls.
      this.onFault(fault);
    }
  }

  /** The hashes of the things that belong to each repository. */
  byRepo(): Map<string, string[]> {
    const hashes = namesIn(this.folder).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
    return Map.groupBy(hashes.sort(), (hash) => read(`${this.folder}/${hash}.json`)?.repo ?? "");
  }

  /** The ID here of another store's repository, whose clones are known by these hashes from now on. */
  adopt(theirs: string, hashes: string[]): string {
    const known = hashes.map((hash) => read(`${this.folder}/${hash}.json`)?.repo);
    const repo = known.find(Boolean) ?? theirs;
    for (const hash of hashes.filter((_, nth) => !known[nth]))
      replaceFile(`${this.folder}/${hash}.json`, JSON.stringify({ v: FORMAT_VERSION, repo }));
    return repo;
  }

  unborn(): string[] {
    return namesIn(this.folder).flatMap((name) => read(`${this.folder}/${name}`)?.unborn ?? []);
  }
}
