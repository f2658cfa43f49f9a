import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

/** Keys and indexes, from the root of a document. */
export type Pointer = (string | number)[];

/** Why a text is not JSON, as `line:column: cause`, or undefined if it is. */
export function syntaxProblem(text: string, comments: boolean): string | undefined {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: !comments });
  const [first] = errors;
  if (!first) return undefined;
  const lines = text.slice(0, first.offset).split("\n");
  const cause = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, " $&");
  return `${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${cause.toLowerCase()}`;
}

/** Of two members with one name, the agents read the later. */
export function nodeAt(text: string, pointer: Pointer): Node | undefined {
  return pointer.reduce<Node | undefined>((node, step) => {
    if (typeof step === "number") return node?.type === "array" ? node.children?.[step] : undefined;
    const members = node?.type === "object" ? node.children : undefined;
    return members?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  }, parseTree(text));
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function spliced(text: string, from: number, to: number, inserted = ""): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** What lies between the brackets of an object or a list that holds nothing, not even a comment. */
export function blankAt(text: string, pointer: Pointer): string | undefined {
  const node = nodeAt(text, pointer);
  const inside = node?.children && text.slice(node.offset + 1, endOf(node) - 1);
  return inside?.trim() === "" ? inside : undefined;
}

export function withBlank(text: string, pointer: Pointer, blank: string): string {
  const node = nodeAt(text, pointer);
  return node ? spliced(text, node.offset + 1, endOf(node) - 1, blank) : text;
}

/**
 * Adds an item at the end of a list, or with a `key` a member at the end of an object, in the layout around it.
 * The library's own edits reformat the neighbouring lines, which `removed` could not undo.
 */
export function appended(text: string, pointer: Pointer, value: unknown, key?: string): string {
  const parent = nodeAt(text, pointer);
  if (!parent) return text;
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const inside = text.slice(parent.offset + 1, close);
  const blank = inside.trim() === "";
  const spread = inside.includes("\n") || (blank && (pointer.length === 0 || text.trim().includes("\n")));

  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, parent.offset);
  const ownLine = last && text.slice(parent.offset, last.offset).includes("\n");
  const start = spread ? newline + (ownLine ? indentAt(text, last.offset) : outer + unit) : "";
  const name = key === undefined ? "" : `${JSON.stringify(key)}:${spread ? " " : ""}`;
  const item = start + name + JSON.stringify(value, null, spread ? unit : undefined).replaceAll("\n", start);

  if (blank) return withBlank(text, pointer, item + (spread ? newline + outer : ""));
  // The item goes below any closing comment, and the comma before it.
  const at = parent.offset + 1 + inside.trimEnd().length;
  const added = spliced(text, at, at, item);
  return last ? spliced(added, endOf(last), endOf(last), ",") : added;
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

function endsInLineComment(text: string): boolean {
  const scanner = createScanner(text, false);
  while (scanner.getPosition() < text.length) scanner.scan();
  return text.startsWith("//", scanner.getTokenOffset());
}

/** Takes out an item or a member, with the space before it and one comma. Comments stay. */
export function removed(text: string, pointer: Pointer): string {
  const value = nodeAt(text, pointer);
  const node = value?.parent?.type === "property" ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node || !siblings) return text;
  const before = text.slice(0, node.offset).trimEnd();
  // A line comment before it must keep its newline, unless another follows.
  const from =
    endsInLineComment(before) && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(node))) ? node.offset : before.length;
  if (node !== siblings.at(-1)) {
    const comma = commaAfter(text, node);
    return spliced(spliced(text, comma, comma + 1), from, endOf(node));
  }
  const previous = siblings.at(-2);
  const without = spliced(text, from, endOf(node));
  const comma = previous && commaAfter(text, previous);
  return comma === undefined ? without : spliced(without, comma, comma + 1);
}
