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
  /** Final once the text has been read, since its first letter beyond ASCII can lie anywhere. */
  readonly encoding: string;
  readonly gzip: boolean;
  /** On disk. */
  readonly bytes: number;
  /** The text from its start, in pieces that end anywhere. */
  pieces(): AsyncGenerator<string>;
}

export async function openText(request: ReadRequest, gzip: boolean): Promise<TextFile> {
  const chunks = (): AsyncGenerator<Buffer> => (gzip ? unpack(request) : readChunks(request.path));
  let { encoding } = request.options;

  async function* pieces(): AsyncGenerator<string> {
    let decoder = request.options.encoding === undefined ? undefined : decoderOf(request.options.encoding);
    for await (const chunk of chunks()) {
      if (!decoder && !isAscii(chunk)) decoder = decoderOf((encoding ??= detectEncoding(chunk)));
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        const piece = chunk.subarray(at, at + PIECE_BYTES);
        yield decoder ? decoder(piece) : piece.toString('latin1');
      }
    }
    yield decoder?.() ?? '';
  }
  return {
    get encoding() {
      return encoding ?? 'UTF-8';
    },
    gzip,
    bytes: (await stat(request.path)).size,
    pieces,
  };
}

/** Only the lines that show an encoding at all count. */
function detectEncoding(chunk: Buffer): string {
  const lines = chunk.toString('latin1').split(/(?<=[\r\n])/);
  const telling = lines.filter((line) => /[\x80-\xff]/.test(line));
  return chardet.detect(Buffer.from(telling.join('').slice(0, SAMPLE_BYTES), 'latin1')) ?? 'UTF-8';
}

/** It takes piece after piece, and at the end none. */
function decoderOf(encoding: string): (piece?: Buffer) => string {
  const name = quoted(encoding);
  if (!iconv.encodingExists(encoding)) {
    throw new InputError(`The encoding ${name} is unknown. Try UTF-8 or windows-1252.`, '/encoding');
  }
  const decoder = iconv.getDecoder(encoding, { fatal: true });
  return (piece) => {
    try {
      return (piece ? decoder.write(piece) : decoder.end()) ?? '';
    } catch {
      throw new InputError(
        `The file is not ${encoding} text throughout. If it is a table, pass its encoding, such as encoding=windows-1252.`,
        '/encoding',
      );
    }
  };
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
