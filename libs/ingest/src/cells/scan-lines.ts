import type { RawTable } from './raw-table.js';
import { NOT_PLAIN, scanNumber } from './scan-number.js';

const LINE_FEED = 10;
const SPACE = 32;

/** Whole lines of delimited text without a quote in them, each ending in a line feed. */
export interface PlainLines {
  readonly text: string;
  readonly delimiter: string;
}

/**
 * Adds the lines that have one cell for each column, with no string made for a number. Any other
 * line, and any whose start matches the sticky `suspect`, goes to `addOddRow` as its cells.
 */
export function scanLines(
  { text, delimiter }: PlainLines,
  table: RawTable,
  suspect: RegExp,
  addOddRow: (cells: string[]) => void,
): void {
  for (let start = 0; start < text.length;) {
    suspect.lastIndex = start;
    let next = suspect.test(text) ? NOT_PLAIN : scanLine(text, start, delimiter.charCodeAt(0), table);
    if (next === NOT_PLAIN) {
      next = text.indexOf('\n', start) + 1;
      addOddRow(text.slice(start, next - 1).split(delimiter));
    }
    start = next;
  }
}

/** Returns where the next line starts. What it wrote of a line that does not fit is overwritten later. */
function scanLine(text: string, at: number, delimiter: number, table: RawTable): number {
  table.makeRoom();
  const { columns, rowCount: row } = table;
  const last = columns.length - 1;
  for (let index = 0; index <= last; index++) {
    const column = columns[index];
    const ending = index === last ? LINE_FEED : delimiter;
    if (column !== undefined && column.scansLines) {
      while (text.charCodeAt(at) === SPACE) at++;
      const end = scanNumber(text, at, delimiter, column, row);
      if (end !== NOT_PLAIN && text.charCodeAt(end) === ending) {
        at = end + 1;
        continue;
      }
    }
    let end = at;
    let char = text.charCodeAt(end);
    while (char !== delimiter && char !== LINE_FEED) char = text.charCodeAt(++end);
    if (char !== ending) return NOT_PLAIN;
    column?.setText(row, text.slice(at, end));
    at = end + 1;
  }
  table.rowCount++;
  return at;
}
