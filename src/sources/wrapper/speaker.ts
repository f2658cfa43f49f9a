import { hasAdvice, MOST_PARTS } from "../../learning/advice/advice.ts";
import { countOf } from "../../learning/fix/kinds.ts";
import type { Hint } from "../../learning/recall/hint.ts";
import type { MemoryRecord } from "../../learning/records.ts";
import type { Interject, Runner } from "../../process/child.ts";
import { isNews } from "../../store/once.ts";
import { callerText, isRunByAgent } from "../../support/agent-text.ts";
import { isInGitHubActions } from "../../support/ci-log.ts";
import { MARK } from "../../support/name.ts";
import { paintFor } from "../../support/paint.ts";
import { withoutEscapes } from "../../support/printable.ts";
import { noticeOf } from "../../views/github.ts";
import { exportPhrase, hintText, tinyPatch } from "../../views/hint.ts";
import { lessonPhrase } from "../../views/wording.ts";
import { addToSummary } from "./github.ts";

const TAIL = 200;

/** A newline, if the command left its last line on stderr open. */
function lineBreak(stderr: string): string {
  const tail = stderr.slice(-TAIL);
  const shown = tail.includes("\x1b") ? withoutEscapes(tail) : tail;
  return shown === "" || shown.endsWith("\n") || shown.endsWith("\n\r") ? "" : "\n";
}

/** Whether a record says something new. A fix that works again does not, unless it has only now stood out from others. */
function isLesson(record: MemoryRecord): boolean {
  if (record.kind !== "scar") return record.kind === "flake" || record.successes === 1;
  const wasUnclear = record.successes === 2 && countOf(record.episodes[1]?.parts ?? []) > MOST_PARTS;
  return hasAdvice(record) ? record.successes === 1 || wasUnclear : !!record.note && record.successes <= 2;
}

interface Audience {
  quiet: boolean;
  typed: boolean;
  /** Their shell has bound the key that fetches a fix. */
  hasKey: boolean;
  root: string;
  store: string;
}

/** Words what borg has to say about one command, and holds it until it can be shown. A hint is shown once. */
export class Speaker {
  private readonly terminal: boolean;
  private readonly told = new Set<string>();
  private waiting: { text: string; hint?: string; forGitHub?: string } | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly audience: Audience,
  ) {
    this.terminal = runner.isTerminal(2);
  }

  /** False if nobody will see it. `output` is what it is about. */
  hint(hint: Hint, output: string): boolean {
    if (this.told.has(hint.record.id)) return true;
    if (!this.maySpeak(output)) return false;
    const paint = paintFor(this.terminal);
    const text = callerText(hintText(hint)) + (this.terminal && this.audience.typed ? this.forPerson(hint) : "");
    const label = text.slice(0, text.indexOf(":") + 1);
    const patch = (this.terminal ? tinyPatch(hint) : []).map(
      (line) =>
        `\n    ${paint(line.startsWith("+") ? "green" : line.startsWith("-") ? "red" : "dim", callerText(line))}`,
    );
    this.waiting = {
      text: paint("yellow", MARK + label) + text.slice(label.length) + patch.join(""),
      hint: hint.record.id,
      ...(isInGitHubActions() && { forGitHub: text }),
    };
    return true;
  }

  /** Tells a terminal what was learned, unless a hint has the line. */
  learned(records: MemoryRecord[], output: () => string): void {
    const lessons = records.filter(isLesson);
    // Of a chain of errors, the last is the one that was just on the screen.
    const lesson = lessons.findLast(({ kind }) => kind === "scar") ?? lessons[0];
    if (!lesson || !this.terminal || this.waiting?.hint || !this.maySpeak(output())) return;
    const text = callerText(`learned: ${lessonPhrase(lesson, this.audience.root)}`);
    this.waiting = { text: paintFor(true)("dim", MARK + text) };
  }

  /** Whether a suggestion would be seen by a person. */
  maySuggest(output: () => string): boolean {
    return !this.waiting?.hint && !isRunByAgent() && this.maySpeak(output());
  }

  /** Says what came of a fix that has worked again, in place of what was learned. */
  proven(phrase: string, output: () => string): void {
    if (phrase && !this.waiting?.hint && this.maySpeak(output()))
      this.waiting = { text: paintFor(this.terminal)("dim", `${MARK}team: ${phrase}`) };
  }

  /** The errors are gone. A hint that has not been shown is dropped, and one that has may be needed again. */
  forgetHints(): void {
    if (this.waiting?.hint) this.waiting = undefined;
    this.told.clear();
  }

  /** Shows what is waiting, if that can be done now. True if it was. */
  flush(write: Interject): boolean {
    if (!this.waiting) return false;
    const { text, hint, forGitHub } = this.waiting;
    if (!write(forGitHub ? `${text}\n${noticeOf(forGitHub)}\n` : `${text}\n`)) return false;
    if (forGitHub) addToSummary(forGitHub);
    if (hint) this.told.add(hint);
    this.waiting = undefined;
    return true;
  }

  /** The same, once the command has ended. */
  flushAfter(stderr: () => string, interrupted: boolean): boolean {
    return this.flush((lines) => {
      // A terminal has echoed the ^C.
      this.runner.warn((interrupted && this.terminal ? "\n" : lineBreak(stderr())) + lines);
      return true;
    });
  }

  private forPerson(hint: Hint): string {
    const isFix = hint.kind === "protocol" || hint.kind === "alike" || (hint.kind === "scar" && !!hint.suggestion);
    const mentionsKey = isFix && this.audience.hasKey && isNews(this.audience.store, "key");
    return exportPhrase(hint) + (mentionsKey ? " Ctrl-X f puts the fix on your command line." : "");
  }

  /** A borg inside this one has had its say. */
  private maySpeak(output: string): boolean {
    return !this.audience.quiet && !output.includes(MARK);
  }
}
