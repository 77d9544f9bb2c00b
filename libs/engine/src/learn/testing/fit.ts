import { predictMember } from '../../model/predict-member.js';
import { Random } from '../../table/random.js';
import { allRows } from '../../table/rows.js';
import { fitOne } from '../learner.js';
import { learnerNamed } from '../learners.js';
import { withDefaults } from '../params.js';

/** Columns are arrays of numbers, or `{codes, levels}` for a category. */
export function trainingData(columns, targets, { classCount = 0, weights, exposure }: any = {}) {
  return {
    features: {
      rowCount: targets.length,
      columns: columns.map((column) => ({
        values: Float64Array.from(column.codes ?? column),
        levelCount: column.levels ?? 0,
      })),
    },
    target: {
      values: Float64Array.from(targets),
      classCount,
      weights: weights && Float64Array.from(weights),
      exposure: exposure && Float64Array.from(exposure),
    },
    featureNames: columns.map((_, feature) => `x${feature}`),
    classNames: Array.from({ length: classCount }, (_, label) => `class${label}`),
  };
}

export function completeParams(algorithm, data, given) {
  const task = data.target.classCount > 0 ? 'classification' : 'regression';
  return withDefaults(learnerNamed(algorithm).params, given, { task, hasExposure: !!data.target.exposure });
}

/** Unless told otherwise, it fits and predicts all rows. */
export function fit(algorithm, data, given = {}, request = {}): any {
  const rows = allRows(data.features.rowCount);
  const defaults = { data, rows, heldOut: rows, seed: 0, keepMember: true };
  return fitOne(learnerNamed(algorithm), completeParams(algorithm, data, given), { ...defaults, ...request });
}

export function predictAt(member, columns) {
  return [...predictMember(member, trainingData(columns, columns[0].codes ?? columns[0]).features)];
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Two numbers, one with gaps, a category with gaps and a constant; the target depends on the first three. */
export function mixedTable(rowCount, classCount, seed = 1) {
  const random = new Random(seed);
  const smooth = times(rowCount, () => random.normal());
  const gappy = times(rowCount, () => (random.uniform() < 0.2 ? NaN : random.below(12)));
  const codes = times(rowCount, () => (random.uniform() < 0.1 ? NaN : random.below(9)));
  const signal = times(
    rowCount,
    (row) =>
      smooth[row] +
      (Number.isNaN(gappy[row]) ? 1.5 : gappy[row] / 12) +
      (codes[row] % 2 === 1 ? 1 : -1) +
      0.3 * random.normal(),
  );
  const label = (value) =>
    Math.min(classCount - 1, Math.max(0, Math.floor((value - 0.5) / 1.5 + classCount / 2)));
  return {
    columns: [smooth, gappy, { codes, levels: 9 }, times(rowCount, () => 7)],
    targets: classCount > 0 ? signal.map(label) : signal,
  };
}

export function expectClose(got, want, tolerance = 1e-9) {
  expect(got.length).toBe(want.length);
  const scale = want.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  const worst = want.reduce((most, value, i) => Math.max(most, Math.abs(got[i] - value)), 0);
  expect(worst / scale).toBeLessThanOrEqual(tolerance);
}
