import { isAscii } from 'node:buffer';
import { open, stat } from 'node:fs/promises';
import { createGunzip } from 'node:zlib';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import { InputError } from '#engine/table/input-error.js';
import { checkLimit } from '../limits.js';
import { quoted } from '../wording.js';
import { READ_BYTES, readChunks } from './read-chunks.js';
import type { ReadRequest } from './source.js';

/** Small enough for a piece's string to die young, and to stay in the processor's cache. */
const PIECE_BYTES = 2 ** 16;
const SAMPLE_BYTES = 2 ** 14;

export interface TextFile {
  readonly encoding: string;
  readonly gzip: boolean;
  /** On disk. */
  readonly bytes: number;
  /** The text from its start, in pieces that end anywhere. */
  pieces(): AsyncGenerator<string>;
}

export async function openText(request: ReadRequest, gzip: boolean): Promise<TextFile> {
  const chunks = (): AsyncGenerator<Buffer> => (gzip ? unpack(request) : readChunks(request.path));
  const encoding = request.options.encoding ?? chardet.detect(await sampleBeyondAscii(chunks())) ?? 'UTF-8';
  const name = quoted(encoding);
  if (!iconv.encodingExists(encoding)) {
    throw new InputError(`The encoding ${name} is unknown. Try UTF-8 or windows-1252.`, '/encoding');
  }
  return { encoding, gzip, bytes: (await stat(request.path)).size, pieces: () => decode(chunks(), encoding) };
}

/** The first lines that show an encoding at all. They can lie anywhere in a file. */
async function sampleBeyondAscii(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  for await (const chunk of chunks) {
    if (isAscii(chunk)) continue;
    const lines = chunk.toString('latin1').split(/(?<=[\r\n])/);
    const telling = lines.filter((line) => /[\x80-\xff]/.test(line));
    return Buffer.from(telling.join('').slice(0, SAMPLE_BYTES), 'latin1');
  }
  return Buffer.alloc(0);
}

async function* decode(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encoding, { fatal: true });
  try {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        yield decoder.write(chunk.subarray(at, at + PIECE_BYTES));
      }
    }
    yield decoder.end() ?? '';
  } catch (error) {
    if ((error as Error).name !== 'TypeError') throw error;
    throw new InputError(
      `The file is not ${encoding} text throughout. If it is a table, pass its encoding, such as encoding=windows-1252.`,
      '/encoding',
    );
  }
}

async function* unpack({ path, limits }: ReadRequest): AsyncGenerator<Buffer> {
  const packed = (await open(path)).createReadStream();
  const unpacked = createGunzip({ chunkSize: READ_BYTES });
  let bytes = 0;
  try {
    for await (const chunk of packed.on('error', (error) => unpacked.destroy(error)).pipe(unpacked)) {
      checkLimit(limits, 'bytes', (bytes += (chunk as Buffer).length));
      yield chunk as Buffer;
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw new InputError('The gzip file is damaged or cut short. Pack it again, or send it unpacked.');
  } finally {
    packed.destroy();
  }
}
