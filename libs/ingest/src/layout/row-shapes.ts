import { cellText, Instant, isBlank } from '../cells/cell.js';
import type { Cell } from '../cells/cell.js';
import { parseDate } from '#engine/table/reading/dates.js';
import { parseNumber } from '#engine/table/reading/numbers.js';
import { cleanWord, looksMissing } from '#engine/table/reading/words.js';

export type Row = readonly Cell[];

export function filledCells(row: Row): number {
  return row.reduce<number>((count, cell) => count + Number(!isBlank(cell)), 0);
}

export function firstText(row: Row): string {
  return cleanWord(cellText(row.find((cell) => !isBlank(cell))));
}

/** A number or a date. */
export function isValue(cell: Cell): boolean {
  if (typeof cell !== 'string') return typeof cell === 'number' || cell instanceof Instant;
  const word = cleanWord(cell);
  return /^-?\d+(\.\d+)?$/.test(word) || parseNumber(word) !== undefined || parseDate(word) !== undefined;
}

export function isWord(cell: Cell): boolean {
  return !isValue(cell) && !looksMissing(cleanWord(cellText(cell)));
}

/** The indexes of the columns that hold mostly numbers or dates. A word there marks a row as not data. */
export function valueColumns(rows: readonly Row[]): number[] {
  const balance: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => {
      balance[index] = (balance[index] ?? 0) + (isValue(cell) ? 1 : isWord(cell) ? -1 : 0);
    });
  }
  return balance.flatMap((lead, index) => (lead > 0 ? [index] : []));
}

export function countIn(row: Row, columns: readonly number[], test: (cell: Cell) => boolean): number {
  return columns.filter((index) => test(row[index])).length;
}

export function isComment(row: Row): boolean {
  return typeof row[0] === 'string' && row[0].startsWith('#') && isWord(row[0]);
}

/** The value that the given share of the values do not exceed. */
export function usual(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;
}
