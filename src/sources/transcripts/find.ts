import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { Refusal, reasonOf } from "../../support/refusal.ts";
import { endOf } from "../../support/rows.ts";
import { agentNamed } from "../agents/catalog.ts";
import { claudeTranscripts } from "./claude.ts";
import { codexTranscripts } from "./codex.ts";
import { copilotTranscripts } from "./copilot.ts";
import { geminiTranscripts } from "./gemini.ts";
import { opencodeTranscripts } from "./opencode.ts";
import type { Transcript, TranscriptReader } from "./transcript.ts";

/** Claude Code's files have no mark of their own, so it is asked last. */
const READERS = [codexTranscripts, geminiTranscripts, copilotTranscripts, opencodeTranscripts, claudeTranscripts];
const HEAD = 512;

export interface Found extends Transcript {
  agent: string;
}

type OnFault = (path: string, fault: unknown) => void;

function transcriptsAt(path: string, readers: TranscriptReader[], onFault: OnFault): Found[] {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const entries = readdirSync(path, { withFileTypes: true }).filter(
        (entry) => entry.isFile() || entry.isDirectory(),
      );
      return entries.flatMap(({ name }) => transcriptsAt(`${path}/${name}`, readers, onFault));
    }
    const reader = stats.isFile() ? readers.find(({ owns }) => owns(path, () => endOf(path, HEAD))) : undefined;
    return reader?.transcripts(path).map((transcript) => ({ ...transcript, agent: reader.agent })) ?? [];
  } catch (fault) {
    onFault(path, fault);
    return [];
  }
}

function ofAgent(reader: TranscriptReader, onFault: OnFault): Found[] {
  const path = reader.home(process.env.HOME ?? "", process.env);
  return existsSync(path) ? transcriptsAt(realpathSync(path), [reader], onFault) : [];
}

function named(name: string, onFault: OnFault): Found[] {
  const reader = READERS.find(({ agent }) => agent === name);
  if (reader) return ofAgent(reader, onFault);
  const agents = READERS.map(({ agent }) => agent)
    .sort()
    .join(", ");
  if (agentNamed(name)) throw new Refusal(`the transcripts of ${name} cannot be read; those of ${agents} can`);
  try {
    return transcriptsAt(realpathSync(name), READERS, onFault);
  } catch (fault) {
    throw new Refusal(`cannot read ${name}: ${reasonOf(fault)}; give a file, a folder or one of ${agents}`);
  }
}

/** The transcripts of these agents and under these paths. With none, those of every agent. */
export function findTranscripts(names: string[], onFault: OnFault): Found[] {
  const all =
    names.length > 0
      ? names.flatMap((name) => named(name, onFault))
      : READERS.flatMap((reader) => ofAgent(reader, onFault));
  return [...new Map(all.map((found) => [found.key, found])).values()];
}
