import type { Runner } from "./child.ts";
import { nativeRunner } from "./native.ts";

/** The libc runner where it loads, else the portable one. `onFault` hears why libc did not serve. */
export async function loadRunner(onFault: (fault: unknown) => void): Promise<Runner> {
  const known = process.platform === "linux" || process.platform === "darwin";
  if (known && typeof Bun !== "undefined" && process.env.BORG_RUNNER !== "portable") {
    try {
      return nativeRunner(onFault);
    } catch (fault) {
      onFault(fault);
    }
  }
  return (await import("./portable.ts")).portableRunner;
}
