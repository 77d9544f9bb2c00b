import { open } from 'node:fs/promises';
import { InputError } from '#engine/table/input-error.js';
import { checkLimit } from '../limits.js';
import { openDelimited } from './delimited.js';
import { openJson } from './json.js';
import type { ReadRequest, Source } from './source.js';
import { openText } from './text-file.js';

const FORMATS = 'Send CSV, TSV, JSON records or JSON Lines (each also gzipped), xlsx or Parquet.';
/** Also below a comment or a code fence, so that the refusal speaks of JSON. */
const JSON_START = /^(?:(?:```|\/\/).*)?\s*(?:\{\s*["}]|\[\s*[{[\]])/;
const MARKUP_START = /^\s*<(?:[?!]|html|table)/i;

/** Goes by a file's content, since its name is often wrong or absent. */
export async function openSource(request: ReadRequest): Promise<Source> {
  const source = await openFormat(request);
  checkLimit(request.limits, 'columns', source.names.length);
  return source;
}

/** The libraries for workbooks and Parquet are slow to load, and most files need neither. */
async function openFormat(request: ReadRequest): Promise<Source> {
  const signature = await readSignature(request);
  if (signature === 'PAR1') return (await import('./parquet.js')).openParquet(request);
  if (signature === 'PK\x03\x04') return (await import('./workbook.js')).openWorkbook(request);
  if (signature === '\xd0\xcf\x11\xe0') {
    throw new InputError(
      'The file is an old xls workbook, or has a password. Save it as a plain xlsx or CSV.',
    );
  }

  const file = await openText(request, signature.startsWith('\x1f\x8b'));
  let start = '';
  for await (start of file.pieces()) break;
  if (isBinary(start) || MARKUP_START.test(start)) {
    throw new InputError(`The file is not a table, or its encoding must be passed. ${FORMATS}`);
  }
  const isJson = JSON_START.test(start) && request.options.delimiter === undefined;
  const source = await (isJson ? openJson(file, request) : openDelimited(file, request));
  Object.assign(source.readAs, { encoding: file.encoding, gzip: file.gzip || undefined });
  if (request.options.encoding === undefined && !/^(UTF|ASCII)/.test(file.encoding)) {
    const message = `The text was read as ${file.encoding}. If its letters look wrong, pass encoding.`;
    source.findings.push({ code: 'guessed_encoding', message });
  }
  return source;
}

async function readSignature({ path, limits }: ReadRequest): Promise<string> {
  const file = await open(path);
  try {
    checkLimit(limits, 'bytes', (await file.stat()).size);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(4));
    return buffer.toString('latin1', 0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Tables have the odd control character too, such as a colour code or a NUL as padding. */
function isBinary(text: string): boolean {
  return text.replace(/[\P{Cc}\t\r\n]+/gu, '').length > 4 + text.length / 20;
}
