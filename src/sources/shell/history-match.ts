/** How much of a command is compared. The shell hands over only its start. */
const COMPARED = 200;

function squeezed(text: string): string {
  return text.replace(/\\\n|\s/g, "");
}

/**
 * Whether a line of bash's history holds these simple commands, and so is the one that ran them, or a repeat of it.
 * bash words a command's spaces and redirections in its own way.
 */
export function holdsCommands(line: string, commands: string[]): boolean {
  const text = squeezed(line.replace(/\n/g, ";"));
  return commands.every((command) => {
    const words = squeezed(command.replace(/(?: [\d&])?[<>][\s\S]*/, ""));
    const isWhole = words.length < COMPARED;
    const end = isWhole ? "(?=$|[;&|)<>#]|\\d[<>])" : "";
    return [text, squeezed(line)].some((each) => new RegExp(RegExp.escape(words.slice(0, COMPARED)) + end).test(each));
  });
}
