import { createWriteStream } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { newId } from '#platform/database/ids.js';
import { passingBytes } from '#platform/garbage.js';

const PREFIX = 'coppice-upload-';
const WRITE_BUFFER_BYTES = 2 ** 20;
/** Longer than any request may take. */
const ABANDONED_MS = 2 * 3_600_000;

/** Puts bytes in a private file for as long as `use` runs. Some formats cannot be read from a stream. */
export async function withScratchFile<Result>(
  bytes: AsyncIterable<Uint8Array>,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const path = join(tmpdir(), PREFIX + newId());
  const file = createWriteStream(path, { flags: 'wx', mode: 0o600, highWaterMark: WRITE_BUFFER_BYTES });
  const closed = new Promise<void>((resolve) => file.once('close', resolve));
  try {
    await pipeline(passingBytes(bytes), file);
    return await use(path);
  } finally {
    // A source that fails at once does so before the file has been created.
    await closed;
    await rm(path, { force: true });
  }
}

/** Deletes the files of processes that were killed. Those of other users are not ours to delete. */
export async function sweepScratchFiles(): Promise<void> {
  const paths = (await readdir(tmpdir()))
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => join(tmpdir(), name));
  await Promise.allSettled(
    paths.map(async (path) => {
      if ((await stat(path)).mtimeMs < Date.now() - ABANDONED_MS) await rm(path);
    }),
  );
}
