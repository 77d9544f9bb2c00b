import type { Finding } from '#engine/table/finding.js';
import { InputError } from '#engine/table/input-error.js';
import { isBlank } from '../cells/cell.js';
import type { ReadRequest } from '../formats/source.js';
import { counted, quoted } from '../wording.js';
import { findHeader } from './find-header.js';
import type { Start } from './find-header.js';
import { nameColumns, numberColumns } from './names.js';
import { countIn, filledCells, firstText, isValue, isWord, valueColumns } from './row-shapes.js';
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

export function readHead(rows: readonly Row[], { options, wanted }: ReadRequest): Head {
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

  const shifted = header !== undefined && hasRowNames(header, sample);
  if (shifted) {
    const message =
      'Every row has one cell more than the header, so its first cell was taken as its name, as R writes it. ' +
      'If that is wrong, name every column.';
    findings.push({ code: 'row_names', message });
  }
  const width = header
    ? widthUnder(header, sample) + Number(shifted)
    : Math.max(...body.map((row) => row.length));
  const names = header ? nameColumns(shifted ? ['', ...header] : header, width) : numberColumns(width);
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

function hasRowNames(header: Row, sample: readonly Row[]): boolean {
  return (
    sample.length > 1 &&
    sample.every((row) => row.length === header.length + 1) &&
    sample.some((row) => !isBlank(row[header.length])) &&
    new Set(sample.map((row) => row[0])).size === sample.length
  );
}

/** Some programs end each row with a delimiter, but not the header. */
function widthUnder(header: Row, sample: readonly Row[]): number {
  const isPadded = sample.every((row) => row.length === header.length + 1 && isBlank(row[header.length]));
  return header.length + Number(isPadded && sample.length > 0);
}
