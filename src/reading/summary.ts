export function summaryOutcome(output: string): "pass" | "fail" | undefined {
  if (/^=* ?\d+ (?:failed|errors?)\b/m.test(output)) return "fail";
  return /^=* ?\d+ passed\b/m.test(output) ? "pass" : undefined;
}

export function ranNoTests(output: string): boolean {
  return output.includes("no tests ran");
}
