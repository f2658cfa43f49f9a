import { join } from "node:path";
import type { Job } from "../../command/job.ts";
import { OpenFailureFiles } from "../../store/open-failures.ts";
import { stateOf } from "../../workspace/file-state.ts";
import { locate } from "../../workspace/locate.ts";
import type { Worktree } from "../../workspace/worktree.ts";

/**
 * When the likeliest files of a fix last changed before a command started. A package manager or a formatter may be
 * about to write them again, after which a person's edit would look like the command's own work.
 */
export function changeTimes(
  job: Job,
  start: number,
  cwd: string,
  { root }: Worktree,
  store: string,
): Record<string, number> {
  const open = new OpenFailureFiles(store, root, Number.POSITIVE_INFINITY);
  const place = locate(job, cwd, root)?.place;
  const failure = place === undefined ? undefined : open.get(job.shape, place);
  if (!failure) return {};
  const manifests = job.manifests.map((name) => join(place ?? ".", name));
  const named = failure.marks.flatMap(({ files }) => files.filter((file) => !file.startsWith("/")));
  const times = [...manifests, ...named].map((path) => [path, stateOf(`${root}/${path}`)?.changed ?? 0] as const);
  return Object.fromEntries(times.filter(([, changed]) => changed < start));
}
