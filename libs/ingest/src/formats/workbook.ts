import { createReadStream } from 'node:fs';
import { Unzip, UnzipInflate } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import type { Sheet } from 'read-excel-file/node';
import { InputError, TooLargeError, unknownName } from '#engine/table/input-error.js';
import { Instant, isBlank } from '../cells/cell.js';
import type { Cell } from '../cells/cell.js';
import { openGrid } from '../layout/grid.js';
import { checkLimit } from '../limits.js';
import { quoted } from '../wording.js';
import { damaged } from './source.js';
import type { ReadRequest, Source } from './source.js';

const FILLED_CELL = /\br="([A-Z]{1,3})(\d+)"[^<>/]*>/g;
/** The library fills a sheet's whole rectangle, however empty it is. */
const BYTES_PER_CELL = 16;
const ROWS_PER_BLOCK = 1024;
/** A sheet with less than this share of the fullest one's cells is a cover or a page of notes. */
const NOTES_SHARE = 0.1;

export async function openWorkbook(request: ReadRequest): Promise<Source> {
  await checkArchive(request).catch(damaged('workbook'));
  const sheets = await readWorkbook(request.path, { trim: false }).catch(damaged('workbook'));
  const { sheet, data } = chooseSheet(sheets, request.options.sheet);
  function* blocks(): Generator<Cell[][]> {
    for (let start = 0; start < data.length; start += ROWS_PER_BLOCK) {
      yield data.slice(start, start + ROWS_PER_BLOCK).map((row) => row.map(toCell));
    }
  }
  const source = await openGrid(
    blocks,
    { readAs: { format: 'xlsx', sheet }, expectedRows: data.length },
    request,
  );
  if (sheets.length > 1 && request.options.sheet === undefined) {
    const others = sheets.filter((other) => other.sheet !== sheet).map((other) => quoted(other.sheet));
    const message = `Sheet ${quoted(sheet)} was read. Pass sheet to read another: ${others.join(', ')}.`;
    source.findings.push({ code: 'other_sheets', message });
  }
  return source;
}

/** The library unpacks everything into memory, so the size is counted first. An archive can misstate it. */
async function checkArchive({ path, limits }: ReadRequest): Promise<void> {
  let bytes = 0;
  let isWorkbook = false;
  const archive = new Unzip((entry) => {
    isWorkbook ||= entry.name.startsWith('xl/');
    const extent = { rows: 0, columns: 0 };
    entry.ondata = (error, data) => {
      if (error) throw error;
      bytes += data.length;
      if (!entry.name.includes('/worksheets/')) return;
      for (const [, letters, row] of Buffer.from(data).toString('latin1').matchAll(FILLED_CELL)) {
        extent.rows = Math.max(extent.rows, Number(row));
        extent.columns = Math.max(extent.columns, columnNumber(letters));
      }
      if (extent.rows * extent.columns * BYTES_PER_CELL > limits.workbookBytes) {
        throw new TooLargeError(
          `A sheet has values as far as row ${extent.rows} and column ${extent.columns}. Clear any cells ` +
            'that lie outside the table, or save the sheet as CSV.',
        );
      }
    };
    entry.start();
  });
  archive.register(UnzipInflate);
  for await (const chunk of createReadStream(path)) {
    archive.push(chunk as Buffer);
    checkLimit(limits, 'workbookBytes', bytes);
  }
  if (!isWorkbook)
    throw new InputError('The file is a zip archive but no xlsx workbook. Send the table inside it.');
}

/** A is 1, and AA is 27. */
function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + parseInt(letter, 36) - 9, 0);
}

function chooseSheet(sheets: readonly Sheet[], wanted: string | undefined): Sheet {
  const names = sheets.map(({ sheet }) => sheet);
  if (wanted !== undefined) {
    const sheet = sheets[names.indexOf(wanted)] ?? sheets[Number(wanted) - 1];
    if (!sheet) throw unknownName('sheet', wanted, names, '/sheet');
    return sheet;
  }
  const sizes = sheets.map(({ data }) =>
    data.reduce((sum, row) => sum + Math.max(row.filter((cell) => !isBlank(cell)).length - 1, 0), 0),
  );
  const fullest = Math.max(...sizes);
  return sheets[sizes.findIndex((size) => size >= fullest * NOTES_SHARE)];
}

/** A workbook stores time as a fraction of a day, which comes back up to a millisecond short. */
function toCell(value: Cell): Cell {
  if (typeof value !== 'object' || value === null) return value;
  const milliseconds = (value as Date).getTime();
  return new Instant((milliseconds + Number((milliseconds + 1) % 1000 === 0)) / 1000);
}
