import { cellText, isBlank } from '../cells/cell.js';
import { looseName, NUMBERED, UNNAMED } from './names.js';
import { countIn, filledCells, isComment, isValue, isWord, usual, valueColumns } from './row-shapes.js';
import type { Row } from './row-shapes.js';

/** Where a table starts among the first rows of a file. */
export interface Start {
  /** The index of the table's first row. Titles and notes stand above it. */
  readonly top: number;
  /** Whether that row names the columns. */
  readonly named: boolean;
}

/** After this many rows of data, a row of words no longer starts the table. */
const SETTLING_ROWS = 3;
const SAMPLE_ROWS = 20;

/** @param wanted Names that the header should have. */
export function findHeader(rows: readonly Row[], wanted: readonly string[] = []): Start {
  const names = new Set(wanted.filter((name) => !UNNAMED.test(name)).map(looseName));
  const hitsIn = (row: Row): number =>
    new Set(row.map((cell) => looseName(cellText(cell))).filter((name) => names.has(name))).size;
  const hits = names.size > 0 ? rows.map(hitsIn) : [];
  const mostHits = Math.max(...hits);
  if (mostHits * 2 > names.size) return { top: hits.indexOf(mostHits), named: true };

  const filled = rows.map(filledCells);
  const width = usual(
    filled.filter((count, index) => count > 0 && !isComment(rows[index])),
    0.75,
  );
  // An index column leaves the header's first cell blank.
  const isFull = (index: number): boolean =>
    filled[index] * 2 > width || (filled[index] > 0 && isBlank(rows[index][0]) && filled[index] + 1 >= width);
  const full = [...rows.keys()].filter(isFull);
  const typed = valueColumns(
    full
      .slice(1)
      .slice(-SAMPLE_ROWS)
      .map((index) => rows[index]),
  );

  let top = full[0];
  let dataRows = 0;
  for (const index of full.slice(1)) {
    if (displaces(rows[index], rows[top], typed, filled[index - 1] === 0)) [top, dataRows] = [index, 0];
    else if (filled[index] >= width && !isComment(rows[index]) && ++dataRows === SETTLING_ROWS) break;
  }
  const below = full.filter((index) => index > top).map((index) => rows[index]);
  const trainedWithoutNames = wanted.length > 0 && wanted.every((name) => NUMBERED.test(name));
  return { top, named: !trainedWithoutNames && namesColumns(rows[top], below, typed) };
}

/** Whether `row` makes a better header than an earlier one, such as export details or names of groups. */
function displaces(row: Row, earlier: Row, typed: readonly number[], followsGap: boolean): boolean {
  const gain = differentCells(row) - differentCells(earlier);
  if (isComment(row)) return false;
  if (isComment(earlier) && gain > 0 && !row.some(isValue)) return true;
  if (typed.length === 0) return gain > 1 && filledCells(row) > filledCells(earlier) + 1;
  const readsAsNames = countIn(row, typed, isWord) > countIn(row, typed, isValue);
  return readsAsNames && (gain > 0 || (gain === 0 && (followsGap || isComment(earlier))));
}

function differentCells(row: Row): number {
  return new Set(row.filter((cell) => !isBlank(cell)).map(cellText)).size;
}

function namesColumns(row: Row, below: readonly Row[], typed: readonly number[]): boolean {
  if (below.length === 0) return !row.some(isValue);
  if (countIn(row, typed, isWord) > 0) return true;
  if (countIn(row, typed, isValue) > 0) return isSeries(row, typed) && !isSeries(below[0], typed);
  // Among words alone, data shows itself by coming again further down its column.
  const others = below.filter((other) => other.some((cell, index) => cell !== row[index]));
  const repeated = row.filter(
    (cell, index) => !isBlank(cell) && others.some((other) => other[index] === cell),
  );
  return repeated.length * 2 <= row.length;
}

/** Numbers can be names: years, positions (0, 1, 2), or a long run of wavelengths or dates. */
function isSeries(row: Row, typed: readonly number[]): boolean {
  const texts = typed.map((index) => cellText(row[index]).trim()).filter((text) => text !== '');
  const numbers = texts.map((text) => (/^\d{4}-\d\d/.test(text) ? Date.parse(text) : Number(text)));
  const steps = new Set(numbers.slice(1).map((number, index) => Math.sign(number - numbers[index])));
  if (steps.size !== 1 || !(steps.has(1) || steps.has(-1))) return false;
  const years = texts.every((text) => /^(19|20)\d\d($|-)/.test(text));
  const positions = texts.every((text, index) => text === String(index));
  return years || (positions && texts.length >= 3) || texts.length >= 10;
}
