import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { Refusal, reasonOf } from "../../support/refusal.ts";
import { endOf } from "../../support/rows.ts";
import { agentNamed } from "../agents/catalog.ts";
import { claudeTranscripts } from "./readers/claude.ts";
import { codexTranscripts } from "./readers/codex.ts";
import { copilotTranscripts } from "./readers/copilot.ts";
import { geminiTranscripts } from "./readers/gemini.ts";
import { opencodeTranscripts } from "./readers/opencode.ts";
import type { Transcript, TranscriptReader } from "./transcript.ts";

/** Claude Code's files have no mark of their own, so it is asked last. */
const READERS = [codexTranscripts, geminiTranscripts, copilotTranscripts, opencodeTranscripts, claudeTranscripts];
const HEAD = 512;

export interface Found extends Transcript {
  agent: string;
}

type OnFault = (path: string, fault: unknown) => void;

/** Links are followed, and each real file or folder is visited once. */
function transcriptsAt(path: string, readers: TranscriptReader[], onFault: OnFault, seen = new Set<string>()): Found[] {
  try {
    const real = realpathSync(path);
    if (seen.size === seen.add(real).size) return [];
    const stats = statSync(real);
    if (stats.isDirectory()) {
      const names = readdirSync(real).sort();
      return names.flatMap((name) => transcriptsAt(`${path}/${name}`, readers, onFault, seen));
    }
    const reader = stats.isFile() ? readers.find(({ owns }) => owns(path, () => endOf(path, HEAD))) : undefined;
    return reader?.transcripts(path).map((transcript) => ({ ...transcript, agent: reader.agent })) ?? [];
  } catch (fault) {
    onFault(path, fault);
    return [];
  }
}

function ofAgent(reader: TranscriptReader, onFault: OnFault): Found[] {
  try {
    const homes = reader.homes(process.env.HOME ?? "", process.env).filter((path) => existsSync(path));
    const seen = new Set<string>();
    return homes.flatMap((path) => transcriptsAt(realpathSync(path), [reader], onFault, seen));
  } catch (fault) {
    onFault(`the folder of ${reader.agent}`, fault);
    return [];
  }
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
  const keys = new Set<string>();
  return all.filter(({ key }) => keys.size < keys.add(key).size);
}
