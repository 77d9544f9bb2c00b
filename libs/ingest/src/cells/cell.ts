import { formatDate } from '../values/dates.js';

/** A date that its format stores as one. `Date` would round away microseconds. */
export class Instant {
  constructor(readonly seconds: number) {}
}

/** Text, or whatever a typed format holds: a number, boolean, bigint, Instant, nested value or null. */
export type Cell = unknown;

export function cellText(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  if (cell === null || cell === undefined) return '';
  if (cell instanceof Instant) return formatDate(cell.seconds);
  if (typeof cell === 'number' || typeof cell === 'bigint') return String(cell);
  return JSON.stringify(cell, (_, value: Cell) =>
    typeof value === 'bigint' || value instanceof Instant ? cellText(value) : value,
  );
}

export function isBlank(cell: Cell): boolean {
  return typeof cell === 'string' ? cell.trim() === '' : cell === null || cell === undefined;
}

/** What a raw column holds in a row. For a plain number, it also says how to spell it again. */
export const EMPTY = 0;
/** The value is an index into the column's words. */
export const WORD = 1;
export const DATE = 2;
/** A number whose spelling says nothing about the decimal mark. */
export const NUMBER = 3;
/** As in 1.234 or 1,234, where the mark may group thousands. The value takes it as decimal. */
export const DOUBTFUL_POINT = 4;
export const DOUBTFUL_COMMA = 5;
/** Plus the number of decimals. */
export const POINT = 64;
export const COMMA = 128;
export const MAX_DECIMALS = 63;
