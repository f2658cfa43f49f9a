import { withoutWorkflowCommands } from "../support/ci-log.ts";
import { NAME } from "../support/name.ts";
import { cut } from "../support/printable.ts";

/** The runner cuts an annotation here. */
const ANNOTATION_LIMIT = 4096;
/** What would start a tag, an entity, emphasis, a link, an image, a formula, a mention or a link to an issue. */
const MARKUP = /[<>&\\`*_[\]~|$@#]|:(?=\S)|(?<=www)\./gi;

/** A hint as the workflow command for an annotation. */
export function noticeOf(hint: string): string {
  const message = cut(withoutWorkflowCommands(hint), ANNOTATION_LIMIT);
  return `::notice title=${NAME}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

/** A hint as a paragraph of Markdown in which only its commands are marked up. */
export function summaryOf(hint: string): string {
  const pieces = withoutWorkflowCommands(hint).split(/(`[^`]+`)/);
  const escaped = pieces.map((piece, nth) =>
    nth % 2 ? piece : piece.replace(MARKUP, (sign) => `&#${sign.charCodeAt(0)};`),
  );
  // The blank line ends whatever the command left open there.
  return `\n\n**${NAME}** ${escaped.join("")}\n`;
}
