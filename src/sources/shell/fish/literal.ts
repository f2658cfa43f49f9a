export function literal(word: string): string {
  return `'${word.replace(/[\\']/g, "\\$&")}'`;
}
