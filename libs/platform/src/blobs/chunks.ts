export const CHUNK_BYTES = 2 ** 20;

export type ByteSource = Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/**
 * Cuts a source into chunks of CHUNK_BYTES, and a shorter last one that may be empty.
 * They take turns in two buffers, so each is valid until the second after it is asked for.
 */
export async function* inChunks(source: ByteSource): AsyncGenerator<Buffer> {
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let spare: typeof chunk | undefined;
  let filled = 0;
  for await (const piece of ArrayBuffer.isView(source) ? [source] : source) {
    for (let taken = 0; taken < piece.length;) {
      const part = piece.subarray(taken, taken + CHUNK_BYTES - filled);
      chunk.set(part, filled);
      taken += part.length;
      filled += part.length;
      if (filled < CHUNK_BYTES) continue;
      yield chunk;
      [chunk, spare] = [spare ?? Buffer.allocUnsafe(CHUNK_BYTES), chunk];
      filled = 0;
    }
  }
  yield chunk.subarray(0, filled);
}
