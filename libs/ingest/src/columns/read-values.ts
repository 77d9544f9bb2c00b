import { DATE, DOUBTFUL_COMMA, DOUBTFUL_POINT, EMPTY, WORD } from '#engine/kernels/assembly/cells/kinds.js';
import type { Finding } from '#engine/table/finding.js';
import type { NumberColumn, Spelling } from '#engine/table/table.js';
import type { RawColumn } from '../cells/raw-column.js';
import { dateFromNumber, isoSeconds } from '#engine/table/reading/dates.js';
import { INFINITE, missingNumbersOf, orStray, readWord, STRAY } from '#engine/table/reading/read-word.js';
import { counted } from '../wording.js';

/** The cells of one kind that could not be kept as they were. */
export interface Misfits {
  count: number;
  /** From 0. */
  firstRow: number;
  /** The first few different ones. */
  readonly texts: Set<string>;
}

export interface ValuesRead {
  /** [rows]. Finite or NaN. */
  readonly values: Float64Array;
  /** Cells that are no number, or no date. They are missing in `values`. */
  readonly strays?: Misfits;
  readonly infinities?: Misfits;
}

const REMEMBERED_MISFITS = 100;

export function noteMisfit(misfits: Misfits | undefined, row: number, text: string): Misfits {
  misfits ??= { count: 0, firstRow: row, texts: new Set() };
  misfits.count++;
  if (misfits.texts.size < REMEMBERED_MISFITS) misfits.texts.add(text);
  return misfits;
}

/** Reads numbers or dates, for training and for prediction alike. It overwrites the raw column's values. */
export function readValues(
  raw: RawColumn,
  rowCount: number,
  type: NumberColumn['type'],
  spelling: Spelling,
): ValuesRead {
  const { kinds } = raw;
  const values = raw.values.subarray(0, rowCount);
  const isDate = type === 'datetime';
  const missingNumbers = missingNumbersOf(spelling);
  const missingTimes = new Set(spelling.missing?.flatMap((word) => isoSeconds(word) ?? []));
  const grouping = spelling.decimal === ',' ? DOUBTFUL_POINT : DOUBTFUL_COMMA;
  const wordValues = raw.words.map((word) => readWord(word, type, spelling));

  const checksNumbers = isDate || missingNumbers.size > 0;
  let strays: Misfits | undefined;
  let infinities: Misfits | undefined;
  for (let row = 0; row < rowCount; row++) {
    if (!checksNumbers && (row = afterNumbers(kinds, row, rowCount, grouping)) === rowCount) break;
    const kind = kinds[row];
    let value = values[row];
    if (kind === EMPTY) value = NaN;
    else if (kind === WORD) value = wordValues[value];
    else if (kind === DATE && missingTimes.has(value) && spelling.missing?.includes(raw.text(row)))
      value = NaN;
    else if (kind === DATE) value = isDate ? value : STRAY;
    else if (kind === grouping) value = Math.round(value * 1000);

    if (missingNumbers.size > 0 && missingNumbers.has(value)) value = NaN;
    else if (isDate && kind > DATE) value = orStray(dateFromNumber(value));
    if (value === STRAY) strays = noteMisfit(strays, row, raw.text(row));
    if (value === INFINITE) infinities = noteMisfit(infinities, row, raw.text(row));
    values[row] = Number.isFinite(value) ? value : NaN;
  }
  return { values, strays, infinities };
}

/** The first row from `row` on that is not a finished number, or `end`. */
function afterNumbers(kinds: Uint8Array, row: number, end: number, grouping: number): number {
  while (row < end && kinds[row] > DATE && kinds[row] !== grouping) row++;
  return row;
}

export function infinityFinding(column: string, { count, firstRow }: Misfits): Finding {
  const message = `Infinity counts as missing: ${counted(count, 'cell')}, the first in data row ${firstRow + 1}.`;
  return { code: 'infinity', message, column };
}
