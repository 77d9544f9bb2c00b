import { TooLargeError } from '#engine/table/input-error.js';

export interface Limits {
  /** Of a file, both as sent and once unpacked. */
  readonly bytes: number;
  /** Of a workbook once unpacked. It is read whole, so its limit is lower. */
  readonly workbookBytes: number;
  readonly rows: number;
  readonly columns: number;
  /** Rows × columns. */
  readonly cells: number;
  /** In characters. */
  readonly cellLength: number;
}

export const MEGABYTE = 2 ** 20;

export const DEFAULT_LIMITS: Limits = {
  bytes: 2048 * MEGABYTE,
  workbookBytes: 400 * MEGABYTE,
  rows: 50_000_000,
  columns: 20_000,
  cells: 500_000_000,
  cellLength: 1_000_000,
};

export const LIMIT_SETTINGS: Record<keyof Limits, string> = {
  bytes: 'COPPICE_MAX_UPLOAD_MB',
  workbookBytes: 'COPPICE_MAX_WORKBOOK_MB',
  rows: 'COPPICE_MAX_ROWS',
  columns: 'COPPICE_MAX_COLUMNS',
  cells: 'COPPICE_MAX_CELLS',
  cellLength: 'COPPICE_MAX_CELL_LENGTH',
};

const PAST_LIMIT: Record<keyof Limits, (limit: number) => string> = {
  bytes: (limit) => `The file holds more than ${limit / MEGABYTE} MB. Send fewer rows or columns`,
  workbookBytes: (limit) => `The workbook unpacks to more than ${limit / MEGABYTE} MB. Save the sheet as CSV`,
  rows: (limit) => `The table has more than ${limit} rows. Send a sample of them`,
  columns: (limit) => `The table has more than ${limit} columns. Leave some out`,
  cells: (limit) => `The table has more than ${limit} cells. Send fewer rows or columns`,
  cellLength: (limit) => `A cell is longer than ${limit} characters. Look for a quote that is never closed`,
};

export function checkLimit(limits: Limits, name: keyof Limits, amount: number): void {
  if (amount <= limits[name]) return;
  throw new TooLargeError(`${PAST_LIMIT[name](limits[name])}, or raise ${LIMIT_SETTINGS[name]}.`);
}

/** One line or record may hold many long cells, but has to end before it fills the memory. */
const LONG_CELLS_PER_RECORD = 16;

export function longestRecord(limits: Limits): number {
  return limits.cellLength * LONG_CELLS_PER_RECORD;
}

export function checkRecordLength(limits: Limits, characters: number): void {
  if (characters > longestRecord(limits)) checkLimit(limits, 'cellLength', characters);
}
