import type { Job } from "./job.ts";

/** Shapes that install a project's dependencies or build it, and do nothing else. */
const ROUTINE = [
  "npm install, npm ci, npm rebuild, npm run build, deno install, tsc",
  "pip install, uv sync, poetry install, pipenv install, pipenv sync, pdm install",
  "cargo build, cargo fetch, go build, go mod, make, make all, make build, ninja, cmake, cmake --build",
  "bundle install, composer install, mix deps.get, mix compile, dotnet restore, dotnet build",
  "mvn compile, mvn package, mvn install, gradle build, gradle assemble",
].flatMap((line) => line.split(", "));

/** Whether a command line is one well-known install or build, with nothing that a shell or `sudo` could add. */
export function isRoutine(jobs: Job[]): boolean {
  const [job, ...others] = jobs;
  if (!job || others.length > 0 || !ROUTINE.includes(job.shape) || job.prefix || job.forcing.length > 0) return false;
  if (job.redirected) return false;
  const words = [job.text, ...job.settings.map(({ text }) => text)].join(" ");
  return !/\b(?:sudo|doas)\b/.test(job.launcher) && !/\$\(|`/.test(words);
}
