import { constants, createReadStream, createWriteStream, existsSync, rmSync } from 'node:fs';
import { access, mkdtemp, open, realpath, rename, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '#engine/table/input-error.js';

/** In place of a path: standard input or output. */
export const STANDARD = '-';

type Chunks = AsyncIterable<string | Uint8Array>;

function removeAtExit(path: string): void {
  process.once('exit', () => rmSync(path, { recursive: true, force: true }));
}

/** The path of a regular file with the content. Tables are read more than once, so a pipe is copied. */
export async function inputFile(path: string, signal: AbortSignal): Promise<string> {
  if (path !== STANDARD) {
    const found = await stat(path);
    if (found.isDirectory()) throw new InputError(`${path} is a folder. Name a file.`);
    await access(path, constants.R_OK);
    if (found.isFile()) return path;
  }
  const folder = await mkdtemp(join(tmpdir(), 'coppice-'));
  removeAtExit(folder);
  const copy = join(folder, 'input');
  await pipeline(path === STANDARD ? process.stdin : createReadStream(path), createWriteStream(copy), {
    signal,
  });
  return copy;
}

/** Refuses, before any work is done, a path that cannot be written or that is one of the command's inputs. */
export async function checkOutput(path: string, inputs: readonly string[] = []): Promise<void> {
  if (path === STANDARD) return;
  if (!existsSync(path)) return access(dirname(path), constants.W_OK);
  const output = await stat(path);
  if (output.isDirectory()) throw new InputError(`${path} is a folder. Name a file.`);
  await access(path, constants.W_OK);
  for (const input of inputs) {
    const { dev, ino } = await stat(input);
    if (dev === output.dev && ino === output.ino) {
      throw new InputError(`Writing to ${path} would overwrite an input. Choose another --output.`);
    }
  }
}

/** STEM.model.EXTENSION in the current folder, with a number if that exists. */
export function unusedModelPath(name: string, extension: string): string {
  const stem =
    basename(name)
      .replace(/(\.[a-z]+)?(\.gz)?$/i, '')
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .replace(/^-+|-+$/g, '')
      .slice(0, 60) || 'table';
  for (let count = 1; ; count++) {
    const path = `${stem}${count > 1 ? `-${count}` : ''}.model.${extension}`;
    if (!existsSync(path)) return path;
  }
}

/** A file appears only when it is whole, so a failure leaves what was there. */
export async function writeOutput(path: string, chunks: Chunks, signal: AbortSignal): Promise<void> {
  if (path === STANDARD) return pipeline(chunks, process.stdout, { end: false, signal });
  const existing = existsSync(path) ? await stat(path) : undefined;
  // A device or a pipe must not be replaced.
  if (existing && !existing.isFile()) return pipeline(chunks, createWriteStream(path), { signal });
  const target = existing ? await realpath(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  const file = await open(partial, 'wx', existing?.mode);
  removeAtExit(partial);
  await pipeline(chunks, file.createWriteStream(), { signal });
  await rename(partial, target);
}
