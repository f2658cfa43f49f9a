import { posix } from "node:path";
import { typedWords } from "./words.ts";

/** Text without the checkout's absolute path: paths start at its root instead. */
export function fromRoot(text: string, root: string): string {
  if (root.length < 2 || !text.includes(root)) return text;
  return text.replace(new RegExp(`(?<![\\w./-])${RegExp.escape(root)}(?:/|(?![\\w.-]))`, "g"), (found) =>
    found === root ? "." : "",
  );
}

/** A command that runs in `dir`, with the checkout's absolute path spelled so that it works in any checkout. */
export function withoutCheckout(command: string, root: string, dir: string): string {
  if (root.length < 2 || !command.includes(root)) return command;
  const inCheckout = new RegExp(`(?<![\\w./-])${RegExp.escape(root)}(?![\\w.-])((?:/[\\w.@+-]+)*)`, "g");
  const relative = (rest: string): string => posix.relative(posix.join("/", dir), rest || "/");
  return typedWords(command)
    .map((word) =>
      word.replace(inCheckout, (_, rest: string, at: number) => {
        const path = relative(rest);
        const before = word.slice(0, at);
        // After `=` or before `:`, the tool may not read a relative path from here.
        if (/^["']?$/.test(before) && !word.includes(":"))
          return path.startsWith("..") ? path : path ? `./${path}` : ".";
        const here = before.split("'").length % 2 === 0 ? `'"$PWD"'` : before.includes('"') ? "$PWD" : '"$PWD"';
        return path ? `${here}/${path}` : here;
      }),
    )
    .join(" ");
}
