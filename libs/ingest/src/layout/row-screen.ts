import type { Finding } from '#engine/table/finding.js';
import { InputError } from '#engine/table/input-error.js';
import { cellText, isBlank } from '../cells/cell.js';
import { mask, type PlainLines } from '../cells/plain-lines.js';
import type { RawTable } from '../cells/raw-table.js';
import { scanLines } from '../cells/scan-lines.js';
import { literal } from '../formats/dialect.js';
import { counted, quoted } from '../wording.js';
import type { Head } from './head.js';
import { filledCells, firstText, isComment, isValue } from './row-shapes.js';
import type { Row } from './row-shapes.js';

const ODD_ROWS = {
  blank_rows: 'without any value, left out',
  comment_rows: 'with only a comment, left out',
  repeated_header: 'with the header again, left out',
  short_rows: 'with too few cells, whose last columns count as missing',
};
type Oddity = keyof typeof ODD_ROWS;

/** Passes the rows between header and footer on to a table, apart from those that are not data. */
export class RowScreen {
  private readonly width: number;
  private readonly oddities = new Map<Oddity, { count: number; firstRow: number }>();
  /** Of the file's rows that are not in the table, those passed so far. */
  private leftOut: number;
  private suspect?: RegExp;

  /** @param keepsEmptyRows A row of bare delimiters is a row whose every value is missing. */
  constructor(
    private readonly head: Head,
    private readonly table: RawTable,
    private readonly keepsEmptyRows: boolean,
  ) {
    this.width = head.names.length;
    this.leftOut = head.skipped;
  }

  addLines(lines: PlainLines): void {
    this.suspect ??= this.oddStart(lines.delimiter);
    scanLines(lines, this.table, this.suspect, (cells) => this.addRow(cells));
  }

  addRow(row: Row): void {
    const oddity = this.oddityOf(row);
    if (oddity) {
      const seen = this.oddities.get(oddity) ?? { count: 0, firstRow: this.rowNumber };
      this.oddities.set(oddity, { ...seen, count: seen.count + 1 });
    }
    if (oddity && oddity !== 'short_rows') this.leftOut++;
    else if (row.length > this.width && filledCells(row.slice(this.width)) > 0) throw this.tooLong(row);
    else this.table.addRow(row);
  }

  get findings(): Finding[] {
    return [...this.oddities].map(([code, { count, firstRow }]) => ({
      code,
      message: `The file has ${counted(count, 'row')} ${ODD_ROWS[code]}. The first is row ${firstRow}.`,
    }));
  }

  /** Matches where a comment, a blank line or the header starts. */
  private oddStart(delimiter: string): RegExp {
    const firstNames = this.head.header?.slice(0, 2).map((cell) => mask(cellText(cell), delimiter));
    const headerStart = firstNames?.join(delimiter).slice(0, 100);
    const blank = String.raw`(?:[^\S\n]|${literal(delimiter)})*\n`;
    return new RegExp(`#|${blank}${headerStart ? `|${literal(headerStart)}` : ''}`, 'y');
  }

  private get rowNumber(): number {
    return this.leftOut + this.table.earlierRows + this.table.rowCount + 1;
  }

  private oddityOf(row: Row): Oddity | undefined {
    if (row.every(isBlank)) return this.keepsEmptyRows && row.length >= this.width ? undefined : 'blank_rows';
    // With few columns, a code such as #fff may well be a row's only value.
    if (isComment(row) && (row.length < this.width || (this.width > 2 && filledCells(row) === 1)))
      return 'comment_rows';
    const repeatsHeader = this.head.header?.every((name, index) => name === row[index]);
    if (repeatsHeader && this.width > 1 && !row.every(isValue)) return 'repeated_header';
    return row.length < this.width ? 'short_rows' : undefined;
  }

  private tooLong(row: Row): InputError {
    return new InputError(
      `Row ${this.rowNumber} (${quoted(firstText(row))}) has ${row.length} cells, but the table has ` +
        `${counted(this.width, 'column')}. Quote any value that contains the delimiter, or pass delimiter or header.`,
    );
  }
}
