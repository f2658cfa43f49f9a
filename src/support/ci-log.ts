export function isInGitHubActions(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

/** GitHub's runner obeys `##[name]` anywhere in a line, and `::name::` at its start. Neither form has an escape. */
export function withoutWorkflowCommands(text: string): string {
  return text.replaceAll("##[", "## [").replace(/^([^\S\n]*:):/gm, "$1 :");
}

/** Text as it may enter the log of whatever runs borg. */
export function logText(text: string): string {
  return isInGitHubActions() ? withoutWorkflowCommands(text) : text;
}
