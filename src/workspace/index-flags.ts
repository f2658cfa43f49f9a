// The layout is in gitformat-index(5).
const HEADER = 12;
/** Where an entry's flags lie in a repository of SHA-1 hashes. Its name follows them. */
const FLAGS_AT = 60;
const ASSUME_UNCHANGED = 0x8000;
const NAME_LENGTH = 0xfff;

/**
 * False only if git's index plainly marks no file skip-worktree or assume-unchanged. That is nearly always so, and
 * reading it spares starting git a second time.
 */
export function mayHaveUnwatched(index: Buffer | undefined): boolean {
  // Version 2 has no room for skip-worktree.
  if (!index || index.length < HEADER || index.toString("latin1", 0, 8) !== "DIRC\0\0\0\x02") return true;
  let at = HEADER;
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const name = at + FLAGS_AT + 2;
    if (name > index.length) return true;
    const flags = index.readUInt16BE(at + FLAGS_AT);
    const end = name + (flags & NAME_LENGTH);
    if (flags & ASSUME_UNCHANGED || index[end] !== 0) return true;
    // One to eight zeros pad an entry to a multiple of eight bytes.
    at += (end - at + 8) & ~7;
  }
  // A split index keeps most of its entries in another file.
  return index.includes("link", at);
}
