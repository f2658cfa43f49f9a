import { resolve } from "node:path";
import { parseObject } from "../../support/files.ts";
import type { Started } from "./event.ts";

/** An agent's JSON. Nothing about its fields is certain. */
export type Payload = Record<string, unknown>;

export function isObject(value: unknown): value is Payload {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object, which some agents send as a string of JSON. Anything else has no fields. */
export function fieldsOf(value: unknown): Payload {
  return isObject(value) ? value : ((typeof value === "string" ? parseObject(value) : undefined) ?? {});
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function countOf(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) && value >= 0 ? Math.round(value) : undefined;
}

export function joined(...streams: unknown[]): string {
  return streams.flatMap((stream) => textOf(stream) ?? []).join("\n");
}

/** The directory of one call: the session's, unless the call names its own. */
export function directoryFrom(session: unknown, own?: unknown): string | undefined {
  const base = [session, own].map(textOf).find((path) => path?.startsWith("/"));
  return base && resolve(base, textOf(own) ?? ".");
}

export function startedFrom(source: unknown): Started {
  return { kind: "started", after: source === "compact" ? "compaction" : source === "resume" ? "pause" : "nothing" };
}

export function listOf(value: unknown): Payload[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}
