import type { Input } from '#engine/model/model.js';
import type { FeatureTable } from '#engine/table/features.js';
import type { Finding } from '#engine/table/finding.js';
import { InputError, unknownName } from '#engine/table/input-error.js';
import { RawColumn } from '../cells/raw-column.js';
import { RawTable } from '../cells/raw-table.js';
import { openSource } from '../formats/open-source.js';
import { DEFAULT_LIMITS } from '../limits.js';
import type { Limits } from '../limits.js';
import type { ReadOptions } from '../options.js';
import { cleanWord } from '#engine/table/reading/words.js';
import { abridge } from '../wording.js';
import { InputReader } from './input-reader.js';
import { matchNames } from './match-names.js';

/** A model's inputs for some rows, on memory that threads can share. */
export interface InputBatch extends FeatureTable {
  /** [kept columns][rows], as they were written. */
  readonly kept: string[][];
}

export interface InputFile {
  readonly batches: AsyncGenerator<InputBatch>;
  /** Lets a later batch overwrite this one, since fresh memory is slow to get and to free. */
  recycle(batch: InputBatch): void;
  /** Complete once the batches have ended. */
  findings(): Finding[];
}

export interface InputFileOptions {
  /** The columns to pass through. */
  readonly keep?: readonly string[];
  readonly options?: ReadOptions;
  readonly limits?: Limits;
}

const CELLS_PER_BATCH = 2 ** 17;
const MAX_BATCH_ROWS = 2 ** 14;
/** Batches differ a little in length. */
const SPARE_ROOM = 1.25;

const sharedNumbers = (length: number): Float64Array =>
  new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));

/** Reads a file of any accepted format for a model, in bounded memory. An absent column is refused at once. */
export async function openInputFile(
  path: string,
  inputs: readonly Input[],
  { keep = [], options = {}, limits = DEFAULT_LIMITS }: InputFileOptions = {},
): Promise<InputFile> {
  const wanted = inputs.map(({ name }) => name);
  const source = await openSource({ path, options, limits, wanted });
  const { names } = source;
  const inputIndexes = matchNames(wanted, names);
  const keptIndexes = keep.map((name) => {
    const index = names.indexOf(cleanWord(name));
    if (index < 0) throw unknownName('column', name, names, '/keep');
    return index;
  });
  const inputAt = new Map(inputIndexes.map((index, input) => [index, inputs[input]]));
  const kept = new Set(keptIndexes);
  const readers = inputs.map((input) => new InputReader(input, options));
  const batchRows = Math.min(Math.ceil(CELLS_PER_BATCH / (inputs.length + keep.length + 1)), MAX_BATCH_ROWS);

  const raws = names.map((name, index) => {
    const input = inputAt.get(index);
    if (!input && !kept.has(index)) return undefined;
    return new RawColumn(name, limits, {
      asWords: input?.levels !== undefined,
      keepWritten: kept.has(index),
    });
  });
  const table = new RawTable(raws, limits);

  const spares: Float64Array[] = [];

  function takeBatch(): InputBatch {
    const { rowCount, earlierRows } = table;
    const cells = rowCount * inputs.length;
    const spare = spares.pop();
    const shared = spare && spare.length >= cells ? spare : sharedNumbers(Math.ceil(cells * SPARE_ROOM));
    const columns = readers.map((reader, input) => {
      const { values, levelCount } = reader.read(
        raws[inputIndexes[input]] as RawColumn,
        rowCount,
        earlierRows,
      );
      shared.set(values, input * rowCount);
      return { values: shared.subarray(input * rowCount, (input + 1) * rowCount), levelCount };
    });
    InputReader.refuseMixedMarks(readers);
    const written = keptIndexes.map((index) => raws[index]?.written?.slice(0, rowCount) ?? []);
    table.startBatch();
    return { rowCount, columns, kept: written };
  }

  async function* batches(): AsyncGenerator<InputBatch> {
    for await (const rowCount of source.read(table)) if (rowCount >= batchRows) yield takeBatch();
    if (table.rowCount > 0) yield takeBatch();
    if (table.earlierRows === 0) throw new InputError('The file has no rows of data.');
  }
  const findings = (): Finding[] =>
    abridge([...source.findings, ...readers.flatMap((reader) => reader.findings)]);
  const recycle = ({ columns }: InputBatch): void => {
    if (columns.length > 0) spares.push(new Float64Array(columns[0].values.buffer));
  };
  return { batches: batches(), recycle, findings };
}
