import type { SplitBasis } from '../../metrics/dealing.js';
import { type Fold, splitRows } from '../../metrics/folds.js';
import { holdOut } from '../../metrics/hold-out.js';
import type { Finding } from '../../table/finding.js';
import { InputError } from '../../table/input-error.js';
import { deriveSeed } from '../../table/random.js';
import type { ResolvedTuning } from '../request/tuning.js';
import { leaveOut } from './usable-rows.js';

/** Apart from the branches of folds and fits, which count up from -1. */
const TEST_SEED_BRANCH = -2;

/** Parts the usable rows into those of the search and the test rows, keeping groups and time apart. */
export function splitOffTest(
  basis: SplitBasis,
  rows: Uint32Array,
  ownRows: number,
  { test, cv, seed }: ResolvedTuning,
  findings: Finding[],
): Fold {
  if (!test) return { train: rows, test: new Uint32Array(0) };
  const split =
    test.fraction === undefined
      ? splitRows(rows, (row) => row >= ownRows)
      : holdOut(basis, rows, test.fraction, deriveSeed(seed, TEST_SEED_BRANCH));
  if (split.test.length === 0 || split.train.length === 0) {
    throw new InputError(
      'This leaves no rows to test on, or none to learn from. Change test, or leave it out.',
      '/test',
    );
  }
  const { groups, times } = basis;
  const code = 'rows_near_test';
  let { train } = split;
  if (groups) {
    const tested = new Set(split.test.map((row) => groups[row]));
    const why = `their "${cv.groupColumn}" also occurs in the test rows`;
    train = leaveOut(
      train,
      (row) => tested.has(groups[row]),
      { code, column: cv.groupColumn, why },
      findings,
    );
  }
  if (times) {
    const { gap = 0, timeColumn } = cv;
    const start = split.test.reduce((earliest, row) => Math.min(earliest, times[row]), Infinity);
    const why = `their "${timeColumn}" is not before the test rows'${gap > 0 ? ' by more than the gap' : ''}`;
    train = leaveOut(train, (row) => times[row] + gap >= start, { code, column: timeColumn, why }, findings);
  }
  return { train, test: split.test };
}
