import type { Head } from './head.js';
import { countIn, filledCells, firstText, isValue, isWord, usual } from './row-shapes.js';
import type { Row } from './row-shapes.js';

const NOTE = /^(?:[*#†©]|```|(?:notes?|sources?)\b|\(?\d+ rows?\b)/i;
const SENTENCE = /^(?:\S+\s+){4}/;
const TOTAL = /^(?:(?:grand |overall )?totals?|sum|summe|gesamt|totaal|totale|合計|合计):?$/i;

/** How many of a file's last rows are notes or totals, with the blank rows among and before them. */
export function findFooter(rows: readonly Row[], { sample, typed }: Head): number {
  const width = usual(sample.map(filledCells), 0.75);
  const mayBeNote = (row: Row): boolean => filledCells(row) * 2 <= width && !holdsValue(row, typed);
  const hasProse = sample.some((row) => !mayBeNote(row) && SENTENCE.test(firstText(row)));
  const isNote = (row: Row, index: number): boolean =>
    filledCells(row) > 0 &&
    (countIn(row, typed, isWord) > 0 ||
      NOTE.test(firstText(row)) ||
      (!hasProse && SENTENCE.test(firstText(row))) ||
      filledCells(rows[index - 1] ?? row) === 0);

  // A sparse row may be data with much missing, so at least one of them has to read as a note.
  const sparseStart = rows.findLastIndex((row) => !mayBeNote(row)) + 1;
  const hasNotes = rows.some((row, index) => index >= sparseStart && isNote(row, index));
  const last = hasNotes ? sparseStart - 1 : rows.findLastIndex((row) => filledCells(row) > 0);
  const hasTotal = last >= 2 && isTotal(rows[last], [...sample, ...rows]);
  return rows.length - (hasTotal ? last : last + 1);
}

function holdsValue(row: Row, typed: readonly number[]): boolean {
  return countIn(row, typed, isValue) > 0;
}

/** Where "Total" comes in other rows too, it is a category. The sample may hold a copy of the row itself. */
function isTotal(row: Row, others: readonly Row[]): boolean {
  const label = firstText(row);
  const isOther = (other: Row): boolean => other.some((cell, index) => cell !== row[index]);
  return TOTAL.test(label) && !others.some((other) => firstText(other) === label && isOther(other));
}
