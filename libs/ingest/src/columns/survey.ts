import {
  COMMA,
  DATE,
  DOUBTFUL_COMMA,
  DOUBTFUL_POINT,
  EMPTY,
  POINT,
  WORD,
} from '#engine/kernels/assembly/cells/kinds.js';
import type { DateOrder } from '#engine/table/table.js';
import type { RawColumn } from '../cells/raw-column.js';
import { DATE_ORDERS, parseDate } from '#engine/table/reading/dates.js';
import { doubtfulMark, evidentMark, isCode, parseNumber, unitOf } from '#engine/table/reading/numbers.js';
import type { DecimalMark } from '#engine/table/reading/numbers.js';
import { looksMissing } from '#engine/table/reading/words.js';

/** How many cells of a column could be what. The counts stop once most cells have proved to be words. */
export interface Survey {
  /** Cells that are neither empty nor a word for missing. */
  present: number;
  numbers: number;
  /** Numbers that only this decimal mark explains, such as 12,5. */
  evident: Record<DecimalMark, number>;
  /** Numbers with this mark that both explain, such as 1,234. */
  doubtful: Record<DecimalMark, number>;
  /** A number that may be a code, such as 01569. */
  code?: string;
  unit?: string;
  /** Cells that are dates when read in each order. */
  dates: Record<DateOrder, number>;
  /** Dates that depend on the order, such as 03/04/21, at most a few of them. */
  orderedDates: string[];
  /** Different words that are neither numbers nor dates, at most a few of them. */
  otherWords: string[];
}

const EXAMPLES = 100;

/** How many rows hold each of the column's words. */
export function countWords({ kinds, values, words }: RawColumn, rowCount: number): Uint32Array {
  const counts = new Uint32Array(words.length);
  if (words.length === 0) return counts;
  for (let row = 0; row < rowCount; row++) if (kinds[row] === WORD) counts[values[row]]++;
  return counts;
}

/** The indexes of the words that some row holds. */
export function wordsInUse(counts: Uint32Array): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < counts.length; index++) if (counts[index] > 0) indexes.push(index);
  return indexes;
}

export function surveyColumn(raw: RawColumn, rowCount: number, missing: readonly string[] = []): Survey {
  const survey = surveyPlainCells(raw.kinds.subarray(0, rowCount));
  const counts = countWords(raw, rowCount);
  const present = wordsInUse(counts).filter(
    (index) => !looksMissing(raw.words[index]) && !missing.includes(raw.words[index]),
  );
  const unit = survey.numbers === 0 && present.length > 0 ? unitOf(raw.words[present[0]]) : undefined;
  if (unit && present.every((index) => unitOf(raw.words[index]) === unit)) survey.unit = unit;
  for (const index of present) survey.present += counts[index];

  let others = 0;
  for (const index of present) {
    const [word, count] = [raw.words[index], counts[index]];
    if (countNumber(survey, word, count) || countDate(survey, word, count)) continue;
    if (survey.otherWords.length < EXAMPLES) survey.otherWords.push(word);
    if ((others += count) * 2 > survey.present) break;
  }
  return survey;
}

function surveyPlainCells(kinds: Uint8Array): Survey {
  const counts = new Uint32Array(256);
  for (let row = 0; row < kinds.length; row++) counts[kinds[row]]++;
  const sum = (from: number, to?: number): number => counts.subarray(from, to).reduce((a, b) => a + b);
  const present = kinds.length - counts[EMPTY] - counts[WORD];
  return {
    present,
    numbers: present - counts[DATE],
    evident: { '.': sum(POINT, COMMA), ',': sum(COMMA) },
    doubtful: { '.': counts[DOUBTFUL_POINT], ',': counts[DOUBTFUL_COMMA] },
    dates: { dmy: counts[DATE], mdy: counts[DATE], ymd: counts[DATE] },
    orderedDates: [],
    otherWords: [],
  };
}

function countNumber(survey: Survey, word: string, count: number): boolean {
  const readings = parseNumber(word, survey.unit);
  if (!readings) return false;
  survey.numbers += count;
  if (isCode(word)) survey.code ??= word;
  const [evident, doubtful] = [evidentMark(readings), doubtfulMark(readings)];
  if (evident) survey.evident[evident] += count;
  if (doubtful) survey.doubtful[doubtful] += count;
  return true;
}

function countDate(survey: Survey, word: string, count: number): boolean {
  const readings = parseDate(word);
  if (readings === undefined) return false;
  for (const order of DATE_ORDERS) {
    if (typeof readings === 'number' || !Number.isNaN(readings[order])) survey.dates[order] += count;
  }
  if (typeof readings !== 'number' && survey.orderedDates.length < EXAMPLES) survey.orderedDates.push(word);
  return true;
}
