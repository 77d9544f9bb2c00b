import type { Finding } from '../../table/finding.js';
import { InputError } from '../../table/input-error.js';
import { allRows } from '../../table/rows.js';
import type { ResolvedTuning } from '../request/tuning.js';
import type { Source } from './join-tables.js';
import type { RoleValues } from './role-values.js';

/** Leaves rows out, and says so. `why` continues "12 rows were left out, since". */
export function leaveOut(
  rows: Uint32Array,
  isLeftOut: (row: number) => boolean,
  { why, ...finding }: Omit<Finding, 'message'> & { why: string },
  findings: Finding[],
): Uint32Array {
  if (!rows.some(isLeftOut)) return rows;
  const kept = rows.filter((row) => !isLeftOut(row));
  const count = rows.length - kept.length;
  if (kept.length === 0) throw new InputError(`No row is left to learn from, since ${why}.`);
  findings.push({
    ...finding,
    message: `${count === 1 ? '1 row was' : `${count} rows were`} left out, since ${why}.`,
  });
  return kept;
}

/** The rows that can be learned from or scored. Refuses a weight or an exposure that makes no sense. */
export function usableRows(
  { table, ownRows }: Source,
  { target, weights, exposure, times }: RoleValues,
  request: ResolvedTuning,
  findings: Finding[],
): Uint32Array {
  let rows = allRows(table.rowCount);
  const drop = (
    code: string,
    column: string | undefined,
    state: string,
    test: (row: number) => boolean,
  ): void => {
    rows = leaveOut(rows, test, { code, column, why: `"${column}" is ${state} there` }, findings);
  };
  const demand = (
    field: 'target' | 'weightColumn' | 'exposureColumn',
    values: Float64Array,
    rule: string,
    holds: (value: number) => boolean,
  ): void => {
    const row = rows.find((at) => !holds(values[at]));
    if (row === undefined) return;
    const where = row < ownRows ? `row ${row + 1}` : `row ${row - ownRows + 1} of the test dataset`;
    const found = Number.isNaN(values[row]) ? 'missing' : values[row];
    throw new InputError(`"${request[field]}" must be ${rule}, but in ${where} it is ${found}.`, `/${field}`);
  };

  drop('rows_without_target', request.target, 'missing', (row) => Number.isNaN(target[row]));
  if (times) drop('rows_without_time', request.cv.timeColumn, 'missing', (row) => Number.isNaN(times[row]));
  if (weights) {
    demand('weightColumn', weights, '0 or more', (weight) => weight >= 0);
    drop('rows_without_weight', request.weightColumn, '0', (row) => weights[row] === 0);
  }
  if (exposure) {
    demand('exposureColumn', exposure, 'above 0', (value) => value > 0);
    demand('target', target, 'a count of 0 or more, since there is an exposure', (count) => count >= 0);
  }
  return rows;
}
