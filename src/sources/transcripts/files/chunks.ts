import { closeSync, createReadStream, openSync, readSync } from "node:fs";

const CHUNK = 64 * 1024;
export const COMPRESSED = /\.zst$/;

/** Sessions shrink to about a tenth. Past the allowance, a file that grows by this factor is no session. */
const MOST_GROWTH = 2000;
const ALLOWANCE = 32 * 1024 * 1024;
/** 32 MB. Codex writes with a window of 2 MB, and the decoder holds the whole window in memory. */
const WINDOW_BITS = 25;

function* plainChunks(path: string): Generator<Buffer> {
  const fd = openSync(path, "r");
  const chunk = Buffer.allocUnsafeSlow(CHUNK);
  try {
    for (let count = readSync(fd, chunk); count > 0; count = readSync(fd, chunk)) yield chunk.subarray(0, count);
  } finally {
    closeSync(fd);
  }
}

async function* expandedChunks(path: string): AsyncGenerator<Buffer> {
  const { constants, createZstdDecompress } = process.getBuiltinModule("node:zlib");
  const decoder = createZstdDecompress({ chunkSize: CHUNK, params: { [constants.ZSTD_d_windowLogMax]: WINDOW_BITS } });
  // In small pieces, so that the growth is known before much has come out.
  const file = createReadStream(path, { highWaterMark: 16 * 1024 }).on("error", (fault) => decoder.destroy(fault));
  let expanded = 0;
  try {
    for await (const chunk of file.pipe(decoder)) {
      expanded += chunk.length;
      if (expanded > ALLOWANCE + MOST_GROWTH * decoder.bytesWritten)
        throw new Error(`it expands to more than ${MOST_GROWTH} times its size`);
      yield chunk;
    }
  } finally {
    file.destroy();
  }
}

/** A file's bytes, expanded if it is compressed. A chunk is valid only until the next. */
export function chunksIn(path: string): Iterable<Buffer> | AsyncIterable<Buffer> {
  return COMPRESSED.test(path) ? expandedChunks(path) : plainChunks(path);
}
