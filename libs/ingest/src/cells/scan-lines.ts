import { EMPTY, NUMBER } from '#engine/kernels/assembly/cells/kinds.js';
import { CellScanner } from '#engine/kernels/cell-scanner.js';
import type { RawTable } from './raw-table.js';

/** Whole lines of delimited text without a quote in them, each ending in a line feed. */
export interface PlainLines {
  readonly text: string;
  readonly delimiter: string;
}

const scanner = new CellScanner();

/**
 * Adds the lines that have one cell for each column, with no string made for a number. Any other
 * line, and any whose start is no number and matches the sticky `suspect`, goes to `addOddRow`.
 */
export function scanLines(
  { text, delimiter }: PlainLines,
  table: RawTable,
  suspect: RegExp,
  addOddRow: (cells: string[]) => void,
): void {
  const lineCount = scanner.scan(text, delimiter.charCodeAt(0));
  const { kinds, ends, lineEnds } = scanner;
  /** The first cell that is not in the table yet. */
  let pending = 0;
  for (let line = 0, cell = 0; line < lineCount; cell = lineEnds[line++]) {
    const start = (suspect.lastIndex = startOf(cell));
    const fits = lineEnds[line] - cell === table.columns.length;
    if (fits && (kinds[cell] >= NUMBER || !suspect.test(text))) continue;
    addLines(text, pending, cell, table);
    pending = lineEnds[line];
    addOddRow(text.slice(start, ends[pending - 1]).split(delimiter));
  }
  addLines(text, pending, lineEnds[lineCount - 1], table);
}

function startOf(cell: number): number {
  return cell === 0 ? 0 : scanner.ends[cell - 1] + 1;
}

/** Column by column, which keeps the inner loop down to a copy. */
function addLines(text: string, firstCell: number, endCell: number, table: RawTable): void {
  if (firstCell === endCell) return;
  const { values, kinds, ends } = scanner;
  const width = table.columns.length;
  const rows = (endCell - firstCell) / width;
  table.makeRoom(rows);
  for (const [index, column] of table.columns.entries()) {
    if (column === undefined) continue;
    const { values: valuesOut, kinds: kindsOut, scansLines } = column;
    for (let cell = firstCell + index, row = table.rowCount; cell < endCell; cell += width, row++) {
      const kind = kinds[cell];
      const value = values[cell];
      if (scansLines && (kind >= NUMBER ? !Number.isNaN(value) : kind === EMPTY)) {
        kindsOut[row] = kind;
        valuesOut[row] = value;
      } else {
        column.setText(row, text.slice(startOf(cell), ends[cell]));
      }
    }
  }
  table.rowCount += rows;
}
