import { hash64 } from "../../support/hash.ts";
import { strengthOf } from "../candidates/words.ts";

/** A file, a host with its port, or a URL. */
const SUBJECT = /\w\.[a-z]\w+|:\d{2,5}\b|:\/\//;
const SHORTEST_CHAIN = 3;

/** In `start: connect: dial db:5432: refused`, the outer clauses only say who asked. The last with a subject is kept. */
function rootOf(normal: string): string {
  const clauses = normal.split(": ");
  if (clauses.length < SHORTEST_CHAIN || strengthOf(clauses.at(-1) ?? "") === 0) return normal;
  const start = clauses.findLastIndex((clause, at) => at < clauses.length - 1 && SUBJECT.test(clause));
  return start > 0 && clauses[start]?.includes(" ") ? clauses.slice(start).join(": ") : normal;
}

/** How a subject is quoted differs between a tool's versions, and makes no difference. */
export function fingerprintOf(normal: string): string {
  const root = rootOf(normal);
  return hash64(root.includes("'") || root.includes('"') ? root.replace(/\\?["']/g, "") : root);
}
