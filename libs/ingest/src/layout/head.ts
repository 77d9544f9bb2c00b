import type { Finding } from '#engine/table/finding.js';
import { InputError } from '#engine/table/input-error.js';
import { isBlank } from '../cells/cell.js';
import type { ReadRequest } from '../formats/source.js';
import { checkLimit } from '../limits.js';
import { counted, quoted } from '../wording.js';
import { findHeader } from './find-header.js';
import type { Start } from './find-header.js';
import { nameColumns, numberColumns } from './names.js';
import { countIn, filledCells, firstText, isValue, isWord, usual, valueColumns } from './row-shapes.js';
import type { Row } from './row-shapes.js';

/** What the first rows of a sheet or a delimited file say about all of them. */
export interface Head {
  readonly names: string[];
  /** The header's row, from 1; 0 for none. */
  readonly headerNumber: number;
  readonly header?: Row;
  /** How many rows come before the data. */
  readonly skipped: number;
  /** The first rows of data. */
  readonly sample: readonly Row[];
  /** The columns that hold numbers or dates. */
  readonly typed: readonly number[];
  readonly findings: Finding[];
}

const SAMPLE_ROWS = 20;

export function readHead(rows: readonly Row[], { options, limits, wanted }: ReadRequest): Head {
  const first = rows.findIndex((row) => filledCells(row) > 0);
  if (first < 0) throw new InputError('The file is empty. Send a table with a header and at least one row.');
  if ((options.header ?? 0) > rows.length) {
    throw new InputError(
      `header is ${options.header}, but the file has ${counted(rows.length, 'row')}.`,
      '/header',
    );
  }
  const detected = options.header === undefined;
  const start: Start = detected
    ? findHeader(rows, wanted)
    : { top: options.header ? options.header - 1 : first, named: options.header !== 0 };

  const header = start.named ? rows[start.top] : undefined;
  let skipped = start.top + Number(start.named);
  const body = rows.slice(skipped).filter((row) => filledCells(row) > 0);
  const sample = body.slice(0, SAMPLE_ROWS);
  const typed = valueColumns(sample);
  const findings = detected ? describeStart(rows, start) : [];
  if (header && rows[skipped] === body[0] && isUnitsRow(body[0], typed)) {
    skipped++;
    const message = `Row ${skipped} (${quoted(firstText(body[0]))}) looks like units, not data, and was left out.`;
    findings.push({ code: 'units_row', message });
  }

  const lengths = body.map((row) => row.length);
  const width = header ? Math.max(header.length, usual(lengths, 0.4)) : Math.max(...lengths);
  checkLimit(limits, 'columns', width);
  const names = header ? nameColumns(withRowNames(header, width, sample), width) : numberColumns(width);
  return { names, headerNumber: header ? start.top + 1 : 0, header, skipped, sample, typed, findings };
}

function describeStart(rows: readonly Row[], { top, named }: Start): Finding[] {
  const findings: Finding[] = [];
  const titles = rows.slice(0, top).filter((row) => filledCells(row) > 0);
  if (titles.length > 0) {
    const message =
      `The table starts in row ${top + 1}. Left out above it: ${counted(titles.length, 'row')}, ` +
      `from ${quoted(firstText(titles[0]))}. Pass header to choose another row.`;
    findings.push({ code: 'title_rows', message });
  }
  if (!named) {
    const message = `Row ${top + 1} looks like data, so the columns are numbered. If it names them, pass header=${top + 1}.`;
    findings.push({ code: 'no_header', message });
  } else if (rows[top].some(isValue)) {
    const message = `Row ${top + 1} names the columns, although it holds numbers. If it is data, pass header=0.`;
    findings.push({ code: 'numbers_in_header', message });
  }
  return findings;
}

function isUnitsRow(row: Row | undefined, typed: readonly number[]): boolean {
  if (!row || row.some(isValue)) return false;
  const units = countIn(row, typed, isWord);
  return units > 1 || (units === 1 && filledCells(row) === 1);
}

/** R writes each row's name before it, and nothing for them in the header. */
function withRowNames(header: Row, width: number, sample: readonly Row[]): Row {
  const hasRowNames =
    header.length === width - 1 &&
    sample.some((row) => !isBlank(row[width - 1])) &&
    new Set(sample.map((row) => row[0])).size === sample.length;
  return hasRowNames ? ['', ...header] : header;
}
