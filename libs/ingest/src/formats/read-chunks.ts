import { open } from 'node:fs/promises';

export const READ_BYTES = 2 ** 20;

/** A file's bytes in one reused buffer: each chunk is valid only until the next is asked for. */
export async function* readChunks(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  try {
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer)) {
      signal?.throwIfAborted();
      yield buffer.subarray(0, read.bytesRead);
    }
  } finally {
    await file.close();
  }
}
