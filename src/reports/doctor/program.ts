import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { loadLibc } from "../../process/libc.ts";
import { ifPresent } from "../../support/files.ts";
import { COMPILED, NAME } from "../../support/name.ts";
import { messageOf } from "../../support/refusal.ts";
import { isOn } from "../../support/switches.ts";
import type { Check } from "./check.ts";

/** Every build of borg holds these bytes. Another program is never run to find out what it is. */
const SIGNATURE = "BORG_SESSION_ID";

function onPath(name: string): string[] {
  const paths = (process.env.PATH ?? "").split(":").map((folder) => `${folder || "."}/${name}`);
  const programs = paths.filter((path) => {
    const stats = ifPresent(() => statSync(path, { throwIfNoEntry: false }));
    return stats?.isFile() && stats.mode & 0o111;
  });
  return [...new Set(programs.map((path) => realpathSync(path)))];
}

function pathChecks(): Check[] {
  const subject = "PATH";
  const own = realpathSync(process.execPath);
  const found = onPath(NAME);
  const foreign = found.filter((path) => path !== own && !readFileSync(path).includes(SIGNATURE));
  const clashes = foreign.map((path): Check => {
    const text = `${path} is another program called ${NAME} (BorgBackup?), and ${path === found[0] ? "hides" : "is hidden by"} this one`;
    return {
      subject,
      state: "problem",
      text,
      remedy: "install under another name, as in: install.sh --name borg-scars",
    };
  });
  if (clashes.length > 0 || !COMPILED) return clashes;
  const [first] = found;
  if (first === own) return [{ subject, state: "ok", text: `${NAME} is ${own}` }];
  return first
    ? [
        {
          subject,
          state: "note",
          text: `${NAME} is another copy, ${first}`,
          remedy: "remove one, or run install.sh to upgrade it",
        },
      ]
    : [
        {
          subject,
          state: "problem",
          text: `${NAME} is not on the PATH`,
          remedy: `run install.sh, or add ${dirname(own)} to the PATH`,
        },
      ];
}

function runnerCheck(): Check {
  const subject = "runner";
  try {
    if (process.env.BORG_RUNNER === "portable") throw new Error("BORG_RUNNER says so");
    loadLibc();
    return { subject, state: "ok", text: "libc: commands keep their terminal, descriptors and signals" };
  } catch (fault) {
    const text = `the portable one, in which commands write to pipes (${messageOf(fault)})`;
    return { subject, state: "note", text, remedy: "use the binary, on Linux with glibc or on macOS" };
  }
}

function variableChecks(): Check[] {
  const effects: [name: string, set: boolean, effect: string][] = [
    ["BORG_DISABLE", isOn("BORG_DISABLE"), "commands are only run"],
    ["BORG_QUIET", isOn("BORG_QUIET"), "no hint is shown"],
    ["BUN_OPTIONS", !!process.env.BUN_OPTIONS, `it applies to ${NAME} too`],
  ];
  return effects
    .filter(([, set]) => set)
    .map(([name, , effect]) => ({
      subject: "variables",
      state: "note",
      text: `${name} is set, so ${effect}`,
      remedy: `unset ${name}`,
    }));
}

/** The binary itself: how it is found, and how it runs commands. */
export function programChecks(): Check[] {
  return [...pathChecks(), runnerCheck(), ...variableChecks()];
}
