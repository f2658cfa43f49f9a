import { accessSync, constants, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { quote } from "../../command/quote.ts";
import { isListed } from "../../learning/records.ts";
import { MEMORY_VERSION, paths } from "../../store/layout.ts";
import { knownRepos } from "../../store/other-memories.ts";
import { RecordScan } from "../../store/record-scan.ts";
import { errorCode, parseObject, replaceFile } from "../../support/files.ts";
import { NAME } from "../../support/name.ts";
import { reasonOf } from "../../support/refusal.ts";
import { counted } from "../../views/phrases.ts";
import type { Check } from "./check.ts";

const subject = "store";

/** Only a real write shows what a sandbox, a full disk or a read-only mount allows. */
function writeProblem(store: string): string | undefined {
  const probe = `${store}/probe-${process.pid}`;
  try {
    replaceFile(probe, "probe");
    rmSync(probe);
    return undefined;
  } catch (fault) {
    return reasonOf(fault);
  }
}

/** What another user, as a rule root, has left in a folder or below it. */
function unwritableIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    try {
      accessSync(path, constants.R_OK | constants.W_OK);
      return entry.isDirectory() ? unwritableIn(path) : [];
    } catch (fault) {
      return errorCode(fault) === "ENOENT" ? [] : [path];
    }
  });
}

function accessChecks(store: string): Check[] {
  const problem = writeProblem(store);
  if (problem) {
    const remedy =
      "make it writable, or point BORG_HOME at a folder that is; in an agent's sandbox, add it to the writable " +
      `paths, or run \`${NAME} setup AGENT\` outside, so that hooks do the learning`;
    return [
      { subject, state: "problem", text: `${store} cannot be written (${problem}), so nothing is learned`, remedy },
    ];
  }
  const barred = unwritableIn(store);
  if (barred.length > 0) {
    const text = `${barred[0]}${barred.length > 1 ? ` and ${barred.length - 1} more` : ""} cannot be written, so learning stops there`;
    const remedy = `sudo chown -R "$(id -u):$(id -g)" ${quote(store)} && chmod -R u+rwX ${quote(store)}`;
    return [{ subject, state: "problem", text, remedy }];
  }
  if ((statSync(store).mode & 0o077) === 0) return [];
  return [{ subject, state: "note", text: `other users can look into ${store}`, remedy: `chmod 700 ${quote(store)}` }];
}

interface Census {
  path: string;
  listed: number;
  newer: number;
  damaged: number;
}

function censusOf(path: string): Census {
  const census = { path, listed: 0, newer: 0, damaged: 0 };
  const onUnread = (line: string): number =>
    census[Number(parseObject(line)?.v) > MEMORY_VERSION ? "newer" : "damaged"]++;
  using scan = new RecordScan();
  for (const { record } of scan.of(path, "", onUnread)) if (isListed(record)) census.listed++;
  return census;
}

function unreadChecks({ path, newer, damaged }: Census): Check[] {
  const checks: Check[] = [
    {
      subject,
      state: "problem",
      text: `${path} has ${counted(newer, "line")} of a newer version`,
      remedy: `upgrade ${NAME}`,
    },
    {
      subject,
      state: "note",
      text: `${path} has ${counted(damaged, "damaged line")}`,
      remedy: "nothing: they are skipped, and may be deleted",
    },
  ];
  return checks.filter((_, at) => [newer, damaged][at]);
}

export function storeChecks(store: string | undefined): Check[] {
  if (!store)
    return [
      { subject, state: "problem", text: "there is none, so commands are only run", remedy: "set HOME or BORG_HOME" },
    ];
  const access = accessChecks(store);
  if (!existsSync(store) || unwritableIn(store).some((path) => path.startsWith(paths.memories(store)))) return access;
  const memories = knownRepos(store).map((repo) => censusOf(paths.memory(store, repo)));
  const count = memories.reduce((sum, { listed }) => sum + listed, 0);
  const text = `${store}: ${counted(count, "record")} of ${counted(memories.length, "repository", "repositories")}`;
  return [{ subject, state: "ok", text }, ...access, ...memories.flatMap(unreadChecks)];
}
