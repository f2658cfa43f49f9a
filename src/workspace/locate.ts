import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import type { Job } from "../command/job.ts";
import type { JobLocation } from "../learning/episodes/attempt.ts";

/** The directory that a job runs in. A `cd` that leads nowhere leaves it where it started. */
export function directoryOf(job: Job, cwd: string): string {
  return job.cd && existsSync(targetOf(job, cwd)) ? realpathSync(targetOf(job, cwd)) : cwd;
}

function targetOf({ cd }: Job, cwd: string): string {
  return resolve(cwd, cd.replace(/^(?:~|\$HOME)(?=\/|$)/, process.env.HOME ?? "~"));
}

export function isInside(root: string, path: string): boolean {
  return path === root || path.startsWith(root === "/" ? root : `${root}/`);
}

function packageOf(job: Job, dir: string, root: string): string | undefined {
  if (job.script) return existsSync(resolve(dir, job.script)) ? dirname(resolve(dir, job.script)) : undefined;
  // Without manifests to tell packages apart, the same words in another directory are other work.
  if (job.manifests.length === 0) return job.shape.startsWith("git ") ? root : undefined;
  const target = resolve(dir, job.chdir);
  const start = job.chdir && existsSync(target) && statSync(target).isFile() ? dirname(target) : target;
  // Test runners and linters also find their project from below, though the directory still matters to them.
  const climbs = job.climbs || job.role === "test" || job.role === "lint";
  for (let folder = start; isInside(root, folder); folder = dirname(folder)) {
    if (job.manifests.some((manifest) => existsSync(`${folder}/${manifest}`))) return folder;
    if (!climbs || folder === root) break;
  }
  return undefined;
}

export function locate(job: Job, cwd: string, root: string): JobLocation | undefined {
  const dir = directoryOf(job, cwd);
  if (!isInside(root, dir)) return undefined;
  const place = packageOf(job, dir, root);
  return {
    dir: relative(root, dir) || ".",
    place: place === undefined ? null : relative(root, place) || ".",
    ...(job.cd && !existsSync(targetOf(job, cwd)) ? { lost: true } : {}),
  };
}
