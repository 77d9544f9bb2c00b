import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import { passingBytes } from '#platform/garbage.js';
import { withScratchFile } from '../datasets/scratch-file.js';

const READ_BYTES = 2 ** 20;

/**
 * Sends the file that `write` fills. Going through a file frees the thread however slowly the client
 * reads, and lets a fault in the last row still be a refusal instead of half an answer.
 */
export function sendWritten(response: Response, write: (path: string) => Promise<void>): Promise<void> {
  return withScratchFile(Readable.from([]), async (path) => {
    await write(path);
    response.status(200).set('Content-Length', String((await stat(path)).size));
    await pipeline(createReadStream(path, { highWaterMark: READ_BYTES }), passingBytes, response);
  });
}
