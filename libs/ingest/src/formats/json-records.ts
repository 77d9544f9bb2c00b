import { InputError } from '#engine/table/input-error.js';
import type { Cell } from '../cells/cell.js';
import { checkRecordLength } from '../limits.js';
import type { Limits } from '../limits.js';
import { quoted } from '../wording.js';

type JsonRecord = Record<string, Cell>;

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** A string, a brace, or the lone quote of a string that the text so far does not finish. */
const STRUCTURE = new RegExp(`${STRING}|[{}"]`, 'gs');
/** What JSON.parse would round, and the words that Python writes although JSON lacks them. */
const MAY_BE_UNSAFE = /:\s*(?:-?\d{16,}|NaN|-?Infinity)/;
const UNSAFE = new RegExp(String.raw`${STRING}|(?<=:\s{0,9})(-?\d{16,}(?![\d.eE])|NaN|-?Infinity)`, 'gs');
/** As in {"data": [{…}, {…}]}. */
const WRAPPER = /^\s*\{\s*"(?:data|rows|records|items|results)"\s*:\s*(?=\[\s*\{)/;

/**
 * The objects of a JSON array, or of JSON Lines, a piece's worth at a time. This only finds where
 * each one ends, so that a file longer than the longest string can go through JSON.parse.
 */
export async function* jsonRecords(
  pieces: AsyncIterable<string>,
  limits: Limits,
): AsyncGenerator<JsonRecord[]> {
  let rest = '';
  let count = 0;
  let openLists = 0;
  let wrapped: boolean | undefined;
  const skipBetween = (text: string): void => {
    const stray = /[^\s,[\]].*/.exec(text);
    if (stray) throw notRecords(count + 1, `${quoted(stray[0])} is not an object`);
    openLists += text.split('[').length - text.split(']').length;
  };

  for await (const piece of pieces) {
    wrapped ??= WRAPPER.test(piece);
    const text = rest + (count === 0 && rest === '' ? piece.replace(WRAPPER, '') : piece);
    const records: JsonRecord[] = [];
    let [depth, start, end] = [0, 0, 0];
    for (const { 0: token, index } of text.matchAll(STRUCTURE)) {
      if (token === '"') break;
      if (token === '{' && depth++ === 0) skipBetween(text.slice(end, (start = index)));
      if (token === '}' && --depth === 0)
        records.push(parseRecord(text.slice(start, (end = index + 1)), ++count));
    }
    rest = text.slice(depth > 0 ? start : end);
    checkRecordLength(limits, rest.length);
    yield records;
  }
  if (rest.startsWith('{')) throw notRecords(count + 1, 'the file ends inside it');
  // After its list, a wrapper may have more keys.
  skipBetween(wrapped ? rest.slice(0, rest.indexOf(']') + 1) : rest);
  if (openLists !== 0) throw notRecords(count + 1, 'the file ends inside the list');
}

function parseRecord(text: string, number: number): JsonRecord {
  const safe = MAY_BE_UNSAFE.test(text)
    ? text.replace(UNSAFE, (token, unsafe?: string) =>
        !unsafe ? token : unsafe === 'NaN' ? 'null' : `"${unsafe}"`,
      )
    : text;
  try {
    return JSON.parse(safe) as JsonRecord;
  } catch (error) {
    throw notRecords(number, (error as SyntaxError).message);
  }
}

function notRecords(number: number, reason: string): InputError {
  return new InputError(
    `Record ${number} of the JSON cannot be read: ${reason}. Send one object for each row.`,
  );
}
