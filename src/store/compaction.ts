/** The file is compacted when its superseded lines take this share of the live ones' bytes, and these bytes more. */
const SLACK = { share: 0.1, bytes: 32 * 1024 };
/** A key is not longer than a shape, its package and its fingerprinter's name. */
const LINE_HEAD = 1024;
const KEY = /^\{"v":\d+,"reader":"[^"]*","key":"((?:[^"\\]|\\.)*)"/;

/** Whether a memory file has reached its cap, or holds too many superseded lines. Nothing is parsed. */
export function isDueForCompaction(bytes: Buffer, cap: number): boolean {
  const sizes = new Map<string, number>();
  let superseded = 0;
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(10, start) + 1 || bytes.length;
    const key = KEY.exec(bytes.toString("latin1", start, Math.min(end, start + LINE_HEAD)))?.[1];
    if (key === undefined) continue;
    superseded += sizes.get(key) ?? 0;
    sizes.set(key, end - start);
  }
  const listed = [...sizes.keys()].filter((key) => key.startsWith("scar:") || key.startsWith("protocol:")).length;
  const slack = (bytes.length - superseded) * SLACK.share + SLACK.bytes;
  return Math.max(listed, sizes.size - listed) >= cap || superseded > slack;
}
