/** The number of single letters to add, drop, change or swap. */
function distance(a: string, b: string): number {
  const rows: number[][] = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Number.POSITIVE_INFINITY;
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]), swapped));
    }
  }
  return at(a.length, b.length);
}

/** The choice that a mistyped word was probably meant to be. */
export function nearest(word: string, choices: string[]): string | undefined {
  const typed = word.slice(0, 40).toLowerCase();
  const allowed = typed.length > 6 ? 2 : 1;
  return choices
    .map((choice) => ({ choice, away: distance(typed, choice.toLowerCase()) }))
    .filter(({ away }) => away <= allowed)
    .sort((a, b) => a.away - b.away)[0]?.choice;
}
