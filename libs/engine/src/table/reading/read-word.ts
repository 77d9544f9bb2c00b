import type { DateOrder, NumberColumn, Spelling } from '../table.js';
import { parseDate } from './dates.js';
import { evidentMark, parseNumber } from './numbers.js';
import { looksMissing } from './words.js';

/** What a word that is no value reads as. A column holds neither. */
export const STRAY = -Infinity;
export const INFINITE = Infinity;

/** A cleaned word in a column of numbers or dates: its value, NaN for missing, STRAY or INFINITE. */
export function readWord(word: string, type: NumberColumn['type'], spelling: Spelling): number {
  if (spelling.missing?.includes(word) || looksMissing(word)) return NaN;
  return type === 'datetime' ? readDate(word, spelling.dateOrder) : readNumber(word, spelling);
}

/** -999 also stands for -999.0. */
export function missingNumbersOf({ missing, decimal = '.' }: Spelling): Set<number> {
  return new Set(missing?.flatMap((word) => parseNumber(word)?.[decimal] ?? []));
}

export function orStray(value: number): number {
  return Number.isNaN(value) ? STRAY : value;
}

/** The column's decimal mark only decides between two readings. */
function readNumber(word: string, { decimal = '.', unit }: Spelling): number {
  const readings = parseNumber(word, unit);
  if (!readings) return STRAY;
  const value = readings[evidentMark(readings) ?? decimal];
  return Number.isFinite(value) ? value + 0 : INFINITE;
}

/** Without an order, a date has to be the same in all that are possible. */
function readDate(word: string, order: DateOrder | undefined): number {
  const readings = parseDate(word) ?? STRAY;
  if (typeof readings === 'number') return readings;
  if (order) return orStray(readings[order]);
  const possible = new Set(Object.values(readings).filter((seconds) => !Number.isNaN(seconds)));
  return possible.size === 1 ? [...possible][0] : STRAY;
}
