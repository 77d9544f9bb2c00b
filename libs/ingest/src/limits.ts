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

export const DEFAULT_LIMITS: Limits = {
  bytes: 2 * 2 ** 30,
  workbookBytes: 400 * 2 ** 20,
  rows: 50_000_000,
  columns: 20_000,
  cells: 500_000_000,
  cellLength: 1_000_000,
};

const PAST_LIMIT: Record<keyof Limits, (limit: string) => string> = {
  bytes: (limit) => `The file holds more than ${limit} bytes. Send fewer rows or columns`,
  workbookBytes: (limit) => `The workbook unpacks to more than ${limit} bytes. Save the sheet as CSV`,
  rows: (limit) => `The table has more than ${limit} rows. Send a sample of them`,
  columns: (limit) => `The table has more than ${limit} columns. Leave some out`,
  cells: (limit) => `The table has more than ${limit} cells. Send fewer rows or columns`,
  cellLength: (limit) => `A cell is longer than ${limit} characters. Look for a quote that is never closed`,
};

export function checkLimit(limits: Limits, name: keyof Limits, amount: number): void {
  if (amount <= limits[name]) return;
  const setting = `COPPICE_MAX_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
  throw new TooLargeError(`${PAST_LIMIT[name](limits[name].toLocaleString('en'))}, or raise ${setting}.`);
}

/** One line or record may hold many long cells, but has to end before it fills the memory. */
const LONG_CELLS_PER_RECORD = 16;

export function checkRecordLength(limits: Limits, characters: number): void {
  checkLimit(limits, 'cellLength', characters / LONG_CELLS_PER_RECORD);
}
