/** Whether one of borg's switches (`BORG_QUIET=1`) is on. */
export function isOn(name: "BORG_QUIET" | "BORG_DISABLE" | "BORG_EXPLAIN"): boolean {
  return !["", "0", "false"].includes(process.env[name] ?? "");
}
