import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { holdsNumbers } from '#engine/table/table.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { readTable } from '../read-table.js';
import { formatDate } from '#engine/table/reading/dates.js';

const folder = mkdtempSync(join(tmpdir(), 'coppice-files-'));
afterAll(() => rmSync(folder, { recursive: true }));
let saved = 0;

export function save(content) {
  const path = join(folder, String(saved++));
  writeFileSync(path, content);
  return path;
}

function cellsOf(column) {
  if (!holdsNumbers(column)) return Array.from(column.codes, (code) => column.levels[code] ?? null);
  const show = column.type === 'datetime' ? formatDate : Number;
  return Array.from(column.values, (value) => (Number.isNaN(value) ? null : show(value)));
}

/** Reads content as a file. `cells` and `types` are by column name, and `said` holds messages by code. */
export async function read(content, options = {}, limits = {}) {
  const result = await readTable(save(content), options, { ...DEFAULT_LIMITS, ...limits });
  const byName = (describe) =>
    Object.fromEntries(result.table.columns.map((column) => [column.name, describe(column)]));
  const said = Object.fromEntries(result.findings.map(({ code, message }) => [code, message]));
  return { ...result, said, cells: byName(cellsOf), types: byName(({ type }) => type) };
}

/** Reads the cells as the column `x` of a tab-separated file. */
export async function readColumn(cells, options = {}) {
  const result = await read(['row\tx', ...cells.map((cell, row) => `${row}\t${cell}`)].join('\n'), {
    header: 1,
    ...options,
  });
  return { ...result, x: result.cells.x, type: result.types.x };
}

export function times(count, cells) {
  return Array.from({ length: count }, () => cells).flat();
}

export function refusal(words, name = 'InputError') {
  return { name, message: expect.stringMatching(words) };
}
