import { EMPTY, NUMBER } from '#engine/kernels/assembly/cells/kinds.js';
import { CellScanner } from '#engine/kernels/cell-scanner.js';
import { cellsOf, type PlainLines, unmask } from './plain-lines.js';
import type { RawTable } from './raw-table.js';

const scanner = new CellScanner();

/**
 * Adds the lines that have one cell for each column, with no string made for a number. Any other
 * line, and any whose start is no number and matches the sticky `suspect`, goes to `addOddRow`.
 */
export function scanLines(
  lines: PlainLines,
  table: RawTable,
  suspect: RegExp,
  addOddRow: (cells: string[]) => void,
): void {
  const { text, delimiter } = lines;
  const lineCount = scanner.scan(text, delimiter.charCodeAt(0));
  const { kinds, ends, lineEnds } = scanner;
  /** The first cell that is not in the table yet. */
  let pending = 0;
  for (let line = 0, cell = 0; line < lineCount; cell = lineEnds[line++]) {
    const start = (suspect.lastIndex = startOf(cell));
    const fits = lineEnds[line] - cell === table.columns.length;
    if (fits && (kinds[cell] >= NUMBER || !suspect.test(text))) continue;
    addLines(lines, pending, cell, table);
    pending = lineEnds[line];
    addOddRow(cellsOf(lines, text.slice(start, ends[pending - 1])));
  }
  addLines(lines, pending, lineEnds[lineCount - 1], table);
}

function startOf(cell: number): number {
  return cell === 0 ? 0 : scanner.ends[cell - 1] + 1;
}

/** Column by column, which keeps the inner loop down to a copy. */
function addLines(lines: PlainLines, firstCell: number, endCell: number, table: RawTable): void {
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
        column.setText(row, unmask(lines, lines.text.slice(startOf(cell), ends[cell])));
      }
    }
  }
  table.rowCount += rows;
}
