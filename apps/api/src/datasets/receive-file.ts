import { createHash } from 'node:crypto';
import { PassThrough, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { BadRequestException } from '@nestjs/common';
import busboy from 'busboy';
import type { Request } from 'express';
import { InputError } from '#engine/table/input-error.js';
import { checkLimit, type Limits } from '#ingest/limits.js';
import { quoted } from '#ingest/wording.js';
import { withScratchFile } from './scratch-file.js';

export interface ReceivedFile {
  readonly path: string;
  /** As the client named it, if it did. */
  readonly name?: string;
  /** Of the name and the content. Only a request with an Idempotency-Key needs one. */
  readonly digest?: string;
}

/** What a multipart body may hold besides its file. */
const FRAMING_BYTES = 2 ** 16;
const ONE_FILE =
  'Send one file in the form field "file", or as the whole body, and any options in the query.';

/** Streams a request's multipart `file`, or else its whole body, to a file that lasts as long as `use` runs. */
export async function receiveFile<Result>(
  request: Request,
  limits: Limits,
  use: (file: ReceivedFile) => Promise<Result>,
): Promise<Result> {
  checkLimit(limits, 'bytes', Number(request.headers['content-length'] ?? 0) - FRAMING_BYTES);
  const hash = request.get('Idempotency-Key') ? createHash('sha256') : undefined;
  try {
    const { name, content, ended } = request.is('multipart') ? await openPart(request) : openBody(request);
    hash?.update(JSON.stringify(name ?? null));
    async function* counted(): AsyncGenerator<Buffer> {
      let bytes = 0;
      for await (const chunk of content as AsyncIterable<Buffer>) {
        checkLimit(limits, 'bytes', (bytes += chunk.length));
        hash?.update(chunk);
        yield chunk;
      }
      await ended;
    }
    return await withScratchFile(counted(), (path) => use({ path, name, digest: hash?.digest('hex') }));
  } finally {
    // Most clients read no refusal until they have sent everything.
    request.unpipe().resume();
  }
}

interface Content {
  readonly name?: string;
  /** Not the request itself, which must outlive a refusal. */
  readonly content: Readable;
  /** Settles once the rest of the request has been seen. */
  readonly ended?: Promise<void>;
}

function openBody(request: Request): Content {
  const content = new PassThrough();
  finished(request).catch((error: Error) => content.destroy(error));
  return { content: request.pipe(content) };
}

async function openPart(request: Request): Promise<Content> {
  const form = openForm(request);
  const refuse = (error: Error): void => void form.destroy(error);
  const ended = finished(form).catch((error: Error) => {
    throw error instanceof InputError ? error : malformed(error);
  });
  finished(request).catch(refuse);
  form.on('field', (field) =>
    refuse(new InputError(`The form field ${quoted(field)} is not a file. ${ONE_FILE}`)),
  );
  form.on('filesLimit', () => refuse(new InputError(`The form holds several files. ${ONE_FILE}`)));
  const part = new Promise<Content>((resolve, reject) => {
    form.once('file', (_field, file, { filename }) => {
      // The form's own error says better why its file broke off.
      const content = file
        .on('error', () => undefined)
        .pipe(new PassThrough())
        .on('error', () => undefined);
      ended.catch((error: Error) => content.destroy(error));
      resolve({ name: filename, content, ended });
    });
    ended.then(() => reject(new InputError(`The form holds no file. ${ONE_FILE}`)), reject);
  });
  request.pipe(form);
  return part;
}

function openForm({ headers }: Request): busboy.Busboy {
  try {
    return busboy({ headers, defParamCharset: 'utf8', limits: { files: 1 } });
  } catch (error) {
    throw malformed(error as Error);
  }
}

function malformed({ message }: Error): BadRequestException {
  return new BadRequestException(`The multipart body cannot be read: ${message}. ${ONE_FILE}`);
}
