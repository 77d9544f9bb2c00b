import { InputError, unknownName } from '../../table/input-error.js';
import type { Finding } from '../../table/finding.js';
import type { ColumnProfile } from '../../table/profile.js';
import type { Tuning } from './tuning.js';

interface Role {
  readonly column: string;
  readonly pointer: string;
}

function rolesOf({ target, weightColumn, exposureColumn, cv = {} }: Tuning): Role[] {
  return Object.entries({
    '/target': target,
    '/weightColumn': weightColumn,
    '/exposureColumn': exposureColumn,
    '/cv/groupColumn': cv.groupColumn,
    '/cv/timeColumn': cv.timeColumn,
    '/cv/foldColumn': cv.foldColumn,
  }).flatMap(([pointer, column]) => (column === undefined ? [] : [{ column, pointer }]));
}

/** The columns that a request names for another purpose than to learn from. */
export function roleColumns(tuning: Tuning): string[] {
  return [...new Set(rolesOf(tuning).map(({ column }) => column))];
}

/** Every column that a job reads from its table, or from its test table, which needs no folds. */
export function usedColumns(tuning: Tuning, table: 'main' | 'test' = 'main'): string[] {
  const roles = roleColumns(
    table === 'main' ? tuning : { ...tuning, cv: { ...tuning.cv, foldColumn: undefined } },
  );
  return [...new Set([...(tuning.features ?? []), ...roles])];
}

/** Refuses a name that the table lacks, and a target with a second role. */
export function checkColumnNames(tuning: Tuning, columns: readonly ColumnProfile[]): void {
  const known = new Set(columns.map(({ name }) => name));
  const listed = (field: 'features' | 'exclude'): Role[] =>
    (tuning[field] ?? []).map((column, index) => ({ column, pointer: `/${field}/${index}` }));
  const used = [...rolesOf(tuning), ...listed('features')];
  for (const { column, pointer } of [...used, ...listed('exclude')]) {
    if (!known.has(column)) throw unknownName('column', column, [...known], pointer);
  }
  const second = used.find(({ column, pointer }) => column === tuning.target && pointer !== '/target');
  if (second) {
    throw new InputError(`"${tuning.target}" is the target, so it cannot be used here too.`, second.pointer);
  }
}

export function chooseFeatures(
  tuning: Tuning,
  columns: readonly ColumnProfile[],
  findings: Finding[],
): string[] {
  if (tuning.features && tuning.exclude)
    throw new InputError('Give features or exclude, not both.', '/exclude');
  if (tuning.features) return [...new Set(tuning.features)];
  const leftOut = new Set([...roleColumns(tuning), ...(tuning.exclude ?? [])]);
  const offered = columns.filter(({ name }) => !leftOut.has(name));
  for (const { name } of offered.filter(({ identifier }) => identifier)) {
    findings.push({
      code: 'identifier_left_out',
      column: name,
      message: `"${name}" only names its rows, so it is not a feature. List it in features to use it.`,
    });
  }
  const features = offered.filter(({ identifier }) => !identifier).map(({ name }) => name);
  if (features.length === 0) {
    throw new InputError(
      'No column is left to learn from. List the columns to use in features.',
      '/features',
    );
  }
  return features;
}
