/** What follows the last slash. Loading `node:path` for this would be 3% of a plain pass. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
