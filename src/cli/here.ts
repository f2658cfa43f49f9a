import type { DiskContext } from "../app/disk-context.ts";
import { currentSession } from "../app/session.ts";
import { contextAt } from "../app/site.ts";
import { explanation } from "../support/explanation.ts";
import { Refusal } from "../support/refusal.ts";
import { isOn } from "../support/switches.ts";
import { warn, write } from "./output.ts";

export function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    throw new Refusal("the working directory no longer exists");
  }
}

export function explain(reason: unknown): void {
  if (isOn("BORG_EXPLAIN")) write(2, explanation([reason]));
}

/** The memory of the working directory, and the session of whoever asks. */
export async function here(): Promise<{ context: DiskContext; session: string }> {
  return { context: await contextAt(workingDirectory(), explain, warn), session: currentSession(process.env) };
}
