import { InputError } from '#engine/table/input-error.js';
import type { Cell } from '../cells/cell.js';
import { longestRecord } from '../limits.js';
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
): AsyncGenerator<JsonRecord[], void, void> {
  let rest = '';
  /** How far into `rest` the search has come, and inside how many objects that is. */
  let [scanned, depth] = [0, 0];
  let count = 0;
  let openLists = 0;
  let isWrapped: boolean | undefined;
  const skipBetween = (text: string): void => {
    const stray = /[^\s,[\]].*/.exec(text);
    if (stray) throw notRecords(count + 1, `${quoted(stray[0])} is not an object`);
    openLists += text.split('[').length - text.split(']').length;
  };

  for await (const piece of pieces) {
    const text = isWrapped === undefined ? piece.replace(WRAPPER, '') : rest + piece;
    isWrapped ??= text !== piece;
    const run = rest.length < piece.length ? parseRun(text) : undefined;
    const records = run?.records ?? [];
    let [start, end] = [0, run?.end ?? 0];
    if (run) {
      if (isWrapped && run.before.includes(']')) return;
      skipBetween(run.before);
      [scanned, depth, count] = [end, 0, count + records.length];
    }
    // `matchAll` starts where the pattern stands.
    STRUCTURE.lastIndex = scanned;
    scanned = text.length;
    for (const { 0: token, index } of text.matchAll(STRUCTURE)) {
      if (depth === 0) {
        // After its list, a wrapper may have more keys.
        if (isWrapped && text.slice(end, index).includes(']')) return yield records;
        skipBetween(text.slice(end, token === '{' ? index : index + token.length));
        start = index;
      }
      if (token === '"') {
        scanned = index;
        break;
      }
      if (token === '{') depth++;
      if (token === '}' && --depth === 0) {
        end = index + 1;
        records.push(parseRecord(text.slice(start, end), ++count));
      }
    }
    rest = text.slice(depth > 0 ? start : end);
    scanned -= text.length - rest.length;
    if (rest.length > longestRecord(limits)) throw notRecords(count + 1, 'it is far too long for a row');
    yield records;
  }
  if (rest.startsWith('{')) throw notRecords(count + 1, 'the file ends inside it');
  skipBetween(rest);
  if (openLists !== 0) throw notRecords(count + 1, 'the file ends inside the list');
}

/** Most pieces hold a run of whole records, which one call parses much faster. Undefined if this one does not. */
function parseRun(text: string): { before: string; records: JsonRecord[]; end: number } | undefined {
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}\n{') + 1 || text.lastIndexOf('}') + 1];
  if (start < 0 || end < start) return undefined;
  try {
    const values = parseSafely(`[${text.slice(start, end).replace(/\}\r?\n\{/g, '},{')}]`) as unknown[];
    const areRecords = values.every((value) => typeof value === 'object' && value && !Array.isArray(value));
    return areRecords ? { before: text.slice(0, start), records: values as JsonRecord[], end } : undefined;
  } catch {
    return undefined;
  }
}

function parseSafely(text: string): unknown {
  const safe = MAY_BE_UNSAFE.test(text)
    ? text.replace(UNSAFE, (token, unsafe?: string) =>
        !unsafe ? token : unsafe === 'NaN' ? 'null' : `"${unsafe}"`,
      )
    : text;
  return JSON.parse(safe);
}

function parseRecord(text: string, number: number): JsonRecord {
  try {
    return parseSafely(text) as JsonRecord;
  } catch (error) {
    throw notRecords(number, (error as SyntaxError).message);
  }
}

function notRecords(number: number, reason: string): InputError {
  return new InputError(
    `Record ${number} of the JSON cannot be read: ${reason}. Send one object for each row.`,
  );
}
