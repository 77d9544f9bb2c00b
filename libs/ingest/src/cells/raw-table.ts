import { checkLimit, DEFAULT_LIMITS } from '../limits.js';
import type { Limits } from '../limits.js';
import type { Cell } from './cell.js';
import { RawColumn } from './raw-column.js';

/** Rows on their way into columns. */
export class RawTable {
  /** V8 forgets a shape when its last object goes, and would compile the reading loops again for each file. */
  static readonly specimen = new RawTable([new RawColumn('', DEFAULT_LIMITS)], DEFAULT_LIMITS);

  rowCount = 0;
  /** Rows that earlier batches took away. */
  earlierRows = 0;
  private capacity = 0;
  private readonly mostRows: number;

  /** @param columns One for each of the file's, or undefined to skip it. */
  constructor(
    readonly columns: readonly (RawColumn | undefined)[],
    private readonly limits: Limits,
  ) {
    this.mostRows = Math.min(limits.rows, Math.floor(limits.cells / columns.length));
  }

  addRow(cells: ArrayLike<Cell>): void {
    this.makeRoom(1);
    for (let index = 0; index < this.columns.length; index++) {
      this.columns[index]?.set(this.rowCount, cells[index]);
    }
    this.rowCount++;
  }

  /** Adds the rows from `first` up to `end` of cells that come as [columns][rows]. */
  addColumns(cells: readonly ArrayLike<Cell>[], first: number, end: number): void {
    this.makeRoom(end - first);
    this.columns.forEach((column, index) => {
      for (let at = first, row = this.rowCount; column && at < end; at++) column.set(row++, cells[index][at]);
    });
    this.rowCount += end - first;
  }

  /** Makes so many rows from `rowCount` on writable. */
  makeRoom(more: number): void {
    const needed = this.rowCount + more;
    const rows = this.earlierRows + needed;
    if (rows > this.mostRows) {
      checkLimit(this.limits, 'rows', rows);
      checkLimit(this.limits, 'cells', rows * this.columns.length);
    }
    if (needed > this.capacity) this.reserve(Math.max(2 * this.capacity, needed));
  }

  /** Capacity that is never written costs no memory, and saves copying. */
  reserve(rows: number): void {
    this.capacity = Math.min(rows, this.mostRows);
    const columns = this.columns.filter((column) => column !== undefined);
    // One large block goes back to the system when it is freed. The allocator would keep many smaller ones.
    const values = new Float64Array(this.capacity * columns.length);
    const kinds = new Uint8Array(values.length);
    columns.forEach((column, index) => {
      const [start, end] = [index * this.capacity, (index + 1) * this.capacity];
      column.moveTo(values.subarray(start, end), kinds.subarray(start, end));
    });
  }

  /** Forgets the rows so far, and goes on in the same memory. */
  startBatch(): void {
    this.earlierRows += this.rowCount;
    this.rowCount = 0;
    for (const column of this.columns) column?.forgetWords();
  }
}
