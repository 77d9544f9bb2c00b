import Papa from 'papaparse';
import { InputError } from '#engine/table/input-error.js';
import { toPlainLines } from '../cells/plain-lines.js';
import { openGrid } from '../layout/grid.js';
import type { Block } from '../layout/grid.js';
import { checkRecordLength } from '../limits.js';
import type { Limits } from '../limits.js';
import { findDialect, tidy } from './dialect.js';
import type { Dialect } from './dialect.js';
import type { ReadRequest, Source } from './source.js';
import type { TextFile } from './text-file.js';

const SAMPLE_LINES = 20;
const SAMPLE_CHARACTERS = 2 ** 22;
/** Later rows may be a little shorter than the first ones. */
const SPARE_ROWS = 1.2;

export async function openDelimited(file: TextFile, request: ReadRequest): Promise<Source> {
  const lines = (): AsyncGenerator<string> => wholeLines(file.pieces(), request.limits);
  let sample = '';
  for await (const text of lines()) {
    sample += text;
    if (countLines(sample) > SAMPLE_LINES || sample.length > SAMPLE_CHARACTERS) break;
  }
  const dialect = findDialect(sample, request.options);
  const readAs = { format: 'delimited', delimiter: dialect.delimiter } as const;
  const expectedRows = Math.ceil((SPARE_ROWS * file.bytes * countLines(sample)) / (sample.length + 1));
  return openGrid(() => parseBlocks(lines(), dialect, request.limits), { readAs, expectedRows }, request);
}

/** Regroups pieces of text into whole lines, with every kind of line end as a line feed. */
async function* wholeLines(pieces: AsyncIterable<string>, limits: Limits): AsyncGenerator<string> {
  let rest = '';
  for await (const piece of pieces) {
    // A carriage return at the very end may be half of a pair.
    const end = piece.lastIndexOf('\n') + 1 || piece.slice(0, -1).lastIndexOf('\r') + 1;
    if (end === 0) {
      checkRecordLength(limits, (rest += piece).length);
      continue;
    }
    // `join` makes a flat string, which is much faster to scan than the rope that `+` makes.
    yield withLineFeeds([rest, piece.slice(0, end - 1), piece[end - 1]].join(''));
    rest = piece.slice(end);
  }
  if (rest !== '') yield withLineFeeds(`${rest}\n`);
}

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.split(/\r\r\n|\r\n?/).join('\n') : text;
}

async function* parseBlocks(
  lines: AsyncIterable<string>,
  dialect: Dialect,
  limits: Limits,
): AsyncGenerator<Block> {
  const { delimiter, quote } = dialect;
  const parser = new Papa.Parser({ delimiter, quoteChar: quote, newline: '\n' });
  /** The start of a row whose quoted cell has not ended yet, and the line on which it starts. */
  let open = '';
  let line = 1;

  for await (const more of lines) {
    const text = open + tidy(more, dialect);
    const plain = toPlainLines(text, delimiter, quote);
    if (plain) {
      yield plain;
      line += countLines(text);
      open = '';
      continue;
    }
    const { data, errors, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
    const fault = errors.find(({ code }) => code === 'InvalidQuotes');
    if (fault) throw brokenQuotes(line + countLines(text, fault.index ?? 0));
    yield data;
    line += countLines(text, meta.cursor);
    open = text.slice(meta.cursor);
    checkRecordLength(limits, open.length);
  }
  if (open !== '') throw brokenQuotes(line);
}

function countLines(text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function brokenQuotes(line: number): InputError {
  return new InputError(
    `A quoted cell on line ${line} does not end at a delimiter. Double each quote inside a quoted cell, ` +
      'or pass quote=none if quotes are ordinary characters in this file.',
  );
}
