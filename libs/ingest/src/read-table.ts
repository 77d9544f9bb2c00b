import { EMPTY } from '#engine/kernels/assembly/cells/kinds.js';
import type { Finding } from '#engine/table/finding.js';
import { InputError, unknownName } from '#engine/table/input-error.js';
import type { Table } from '#engine/table/table.js';
import { RawColumn } from './cells/raw-column.js';
import { RawTable } from './cells/raw-table.js';
import { findHabits } from './columns/decide-spelling.js';
import { decideType } from './columns/decide-type.js';
import { readColumn } from './columns/read-column.js';
import type { TypedColumn } from './columns/read-column.js';
import { surveyColumn } from './columns/survey.js';
import { openSource } from './formats/open-source.js';
import { NUMBERED, refuseRepeatedNames, UNNAMED } from './layout/names.js';
import { DEFAULT_LIMITS } from './limits.js';
import type { Limits } from './limits.js';
import type { ReadAs, ReadOptions } from './options.js';
import { dateOrderOf } from '#engine/table/reading/dates.js';
import { cleanWord } from '#engine/table/reading/words.js';
import { abridge, quoted } from './wording.js';

export interface TableRead {
  readonly table: Table;
  readonly readAs: ReadAs;
  readonly findings: Finding[];
}

const TYPE_OPTIONS = { categorical: 'category', numeric: 'number', datetime: 'datetime' } as const;

/** Reads a file of any accepted format. It is all computation, so a service calls it on a thread. */
export async function readTable(
  path: string,
  options: ReadOptions = {},
  limits: Limits = DEFAULT_LIMITS,
): Promise<TableRead> {
  if (options.dateFormat !== undefined) dateOrderOf(options.dateFormat);
  const source = await openSource({ path, options, limits });
  refuseRepeatedNames(source.names);
  const forced = forcedTypes(source.names, options);
  const keepCase = namedColumns(source.names, options, 'keepCase');

  const raws = source.names.map(
    (name) => new RawColumn(name, limits, { asWords: forced.get(name) === 'category' }),
  );
  const cells = new RawTable(raws, limits);
  cells.reserve(source.expectedRows);
  const reading = source.read(cells);
  while (!(await reading.next()).done);
  const { rowCount } = cells;
  if (rowCount === 0 || raws.length === 0) {
    throw new InputError('The file has no rows of data. If its first row is data, pass header=0.');
  }

  const missing = options.missing?.map(cleanWord);
  const typed = raws
    .filter((raw) => !isPadding(raw, rowCount))
    .map((raw): TypedColumn => {
      const survey = surveyColumn(raw, rowCount, missing);
      const type = forced.get(raw.name) ?? decideType(survey, raw, rowCount);
      return { raw, survey, type, isForced: forced.has(raw.name), keepCase: keepCase.has(raw.name) };
    });
  const habits = findHabits(typed, source.readAs, options);
  const reads = typed.map((column) => readColumn(column, rowCount, habits));
  const columns = reads.map(({ column }) => column);

  const readAs = {
    ...source.readAs,
    decimal: columns.some(({ spelling }) => spelling?.decimal === ',') ? ',' : '.',
    dateFormat: columns.find(({ spelling }) => spelling?.dateOrder)?.spelling?.dateOrder,
  } as const;
  const findings = abridge([
    ...source.findings,
    ...unnamedFindings(columns),
    ...reads.flatMap((read) => read.findings),
  ]);
  return { table: { rowCount, columns }, readAs, findings };
}

function namedColumns(
  names: readonly string[],
  options: ReadOptions,
  option: keyof typeof TYPE_OPTIONS | 'keepCase',
): Set<string> {
  const named = new Set(options[option]?.map(cleanWord));
  const known = new Set(names);
  for (const name of named) if (!known.has(name)) throw unknownName('column', name, names, `/${option}`);
  return named;
}

function forcedTypes(names: readonly string[], options: ReadOptions): Map<string, TypedColumn['type']> {
  const types = new Map<string, TypedColumn['type']>();
  for (const option of ['categorical', 'numeric', 'datetime'] as const) {
    for (const name of namedColumns(names, options, option)) {
      if (types.has(name))
        throw new InputError(`Column ${quoted(name)} is given two types. Choose one.`, `/${option}`);
      types.set(name, TYPE_OPTIONS[option]);
    }
  }
  return types;
}

/** A first column without a name is an index. Any other may hold what spilled over from its neighbours. */
function unnamedFindings(columns: Table['columns']): Finding[] {
  const message =
    'This column has values but no name. If they belong further left, quote the cells that contain the delimiter.';
  const unnamed = columns.slice(1).filter(({ name }) => UNNAMED.test(name));
  return unnamed.map(({ name }) => ({ code: 'unnamed_column', message, column: name }));
}

/** Spreadsheets write empty columns beside a table. */
function isPadding({ name, kinds }: RawColumn, rowCount: number): boolean {
  return (
    (UNNAMED.test(name) || NUMBERED.test(name)) && kinds.subarray(0, rowCount).every((kind) => kind === EMPTY)
  );
}
