import type { AgentEvent } from "./event.ts";
import type { Payload } from "./payload.ts";

export type Variables = Record<string, string | undefined>;

/** One event that borg asks an agent for. */
export interface Subscription {
  event: string;
  matcher?: string;
  /** It is installed only while the `hold` setting is on. */
  forHold?: true;
}

/** A JSON file whose `hooks` object has a list for each event. */
export interface HookFile {
  subscriptions: Subscription[];
  /** Whether a list holds groups of handlers, each group with its matcher, or the handlers themselves. */
  grouped: boolean;
  handler(line: string): Payload;
  /** Payloads do not say which event they are, so the line must. */
  namesEvent?: true;
  /** What else the file must say to be valid. */
  required?: Payload;
  comments?: true;
  /** The setting that switches every hook off. */
  offSwitch?: string;
}

/** All that borg knows about one coding agent. */
export interface Agent {
  name: string;
  title: string;
  /** Undefined for an event that borg has no use for. `event` is its name, if the hook's line gave one. */
  read(payload: Payload, event: string | undefined): AgentEvent | undefined;
  /** The answer that puts text before the model. */
  context(text: string, payload: Payload): Payload;
  /** The answer that stops a command. Only for an agent whose pre-tool hook can safely stay silent. */
  deny?(reason: string): Payload;
  /** What to print so that the text reaches whoever summarises the context. */
  summary?(text: string): Payload | string;
  /** It reports no durations, so its pre-tool event must mark when a command starts. */
  untimed?: true;

  /** The folder of the user's own settings. */
  folder(home: string, env: Variables): string;
  /** Whether that folder only holds the files of another program, which shares it. */
  isAnothers?(folder: string): boolean;
  /** What `setup` changes: from that folder, and from a project's root. */
  files: { user: string; project: string };
  /** An agent without command hooks gets a plugin. */
  hooks: HookFile | "plugin";
  /** What is left for the user to do after `setup`. */
  afterSetup?: string;
  /** Whether the user has allowed the hooks in this file, for an agent that asks. */
  isTrusted?(path: string, env: Variables): boolean;
  /** A variable that its commands see. */
  marker: string;
  /** How to let its sandbox write to a folder. */
  unsandbox?(folder: string): string;
}

export const TIMEOUT_SECONDS = 5;
