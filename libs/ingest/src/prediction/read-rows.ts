import type { Input } from '#engine/model/model.js';
import type { FeatureColumn, FeatureTable } from '#engine/table/features.js';
import type { Finding } from '#engine/table/finding.js';
import type { Cell } from '../cells/cell.js';
import { RawColumn } from '../cells/raw-column.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { abridge } from '../wording.js';
import { InputReader } from './input-reader.js';
import { matchNames } from './match-names.js';

type JsonRow = Readonly<Record<string, Cell>>;

/** Rows from JSON as a model's inputs. Every row has to name every input; null is missing. */
export function readRows(
  rows: readonly JsonRow[],
  inputs: readonly Input[],
): FeatureTable & { findings: Finding[] } {
  const complete = rows.map((row) =>
    inputs.every(({ name }) => Object.hasOwn(row, name)) ? row : rename(row, inputs),
  );
  const readers: InputReader[] = [];
  const columns = inputs.map((input): FeatureColumn => {
    const values = plainNumbers(complete, input);
    if (values) return { values, levelCount: 0 };
    const raw = new RawColumn(input.name, DEFAULT_LIMITS, { asWords: input.levels !== undefined });
    raw.moveTo(new Float64Array(rows.length), new Uint8Array(rows.length));
    complete.forEach((row, index) => raw.set(index, row[input.name]));
    const reader = new InputReader(input);
    readers.push(reader);
    return reader.read(raw, rows.length);
  });
  InputReader.refuseMixedMarks(readers);
  return { rowCount: rows.length, columns, findings: abridge(readers.flatMap(({ findings }) => findings)) };
}

/** The usual column, which needs no reading. */
function plainNumbers(rows: readonly JsonRow[], { name, type, spelling }: Input): Float64Array | undefined {
  if (type !== 'number' || spelling?.missing) return undefined;
  const values = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const cell = rows[index][name];
    if (cell !== null && !Number.isFinite(cell)) return undefined;
    values[index] = (cell as number | null) ?? NaN;
  }
  return values;
}

function rename(row: JsonRow, inputs: readonly Input[]): JsonRow {
  const cells = Object.values(row);
  const indexes = matchNames(
    inputs.map(({ name }) => name),
    Object.keys(row),
  );
  return Object.fromEntries(inputs.map(({ name }, input) => [name, cells[indexes[input]]]));
}
