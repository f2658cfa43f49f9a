type Hasher = (text: string) => bigint;

// Starting the WebAssembly build costs 3 to 4 ms, which Bun's native one spares.
const xxHash64: Hasher =
  typeof Bun === "undefined" ? (await (await import("xxhash-wasm")).default()).h64 : (text) => Bun.hash.xxHash64(text);

/** The xxHash64 (seed 0) of the text's UTF-8 bytes, as 16 hex digits. */
export function hash64(text: string): string {
  return xxHash64(text).toString(16).padStart(16, "0");
}
