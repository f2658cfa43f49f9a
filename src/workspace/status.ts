import { fields, type Git } from "./git.ts";

/** Small ignored files whose change is a likely fix. */
const SETTINGS_FILE = /(?:^|\/)(?:\.env(?:\.[^/]+)?|\.envrc|[^/]*\.local\.[^/]+)$/;
/** What editors, interpreters and borg itself leave lying around. */
const LITTER =
  /(?:^|\/)(?:\.DS_Store|\.#[^/]*|#[^/]*#|\.[^/]*\.sw[a-p]|nohup\.out)$|~$|(?:^|\/)__pycache__\/|^\.borg\//;

/** How many space-separated fields precede the path, for each kind of line of `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { "1": 8, u: 10, "?": 1, "!": 1 };

export type Dirt = "changed" | "untracked" | "settings";

export interface Status {
  /** Null before the first commit. */
  head: string | null;
  /** Every path that may differ from that commit. */
  dirty: Map<string, Dirt>;
}

export function readStatus(git: Git, skip: (path: string) => boolean): Status {
  const status: Status = { head: null, dirty: new Map() };
  const flags = ["--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all", "--ignored=matching"];
  for (const line of fields(git(["status", "--porcelain=v2", "-z", "--ignore-submodules=dirty", ...flags]))) {
    const kind = line[0] ?? "";
    if (kind === "#") {
      status.head = /^# branch\.oid ([0-9a-f]+)$/.exec(line)?.[1] ?? status.head;
      continue;
    }
    const before = FIELDS_BEFORE_PATH[kind] ?? 1;
    const path = before === 1 ? line.slice(2) : line.split(" ").slice(before).join(" ");
    // A path that ends in a slash is an ignored folder, or a repository of its own.
    if (path.endsWith("/") || LITTER.test(path) || skip(path) || (kind === "!" && !SETTINGS_FILE.test(path))) continue;
    status.dirty.set(path, kind === "!" ? "settings" : kind === "?" ? "untracked" : "changed");
  }
  return status;
}
