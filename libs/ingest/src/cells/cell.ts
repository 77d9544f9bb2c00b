import { formatDate } from '#engine/table/reading/dates.js';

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
