import { fromBinary, toBinary } from '../model/format/binary.js';
import { predictMember } from '../model/predict-member.js';
import { allRows, gather } from '../table/rows.js';
import { learners } from './learners.js';
import { completeParams, expectClose, fit, mixedTable, times, trainingData } from './testing/fit.js';

const QUICK = {
  tree: { min_samples_leaf: 3 },
  forest: { n_estimators: 12 },
  bagging: {},
  extra_trees: { n_estimators: 12 },
  boosting: {
    n_estimators: 25,
    min_samples_leaf: 3,
    subsample: 0.8,
    colsample_bytree: 0.7,
    learning_rate: 0.2,
  },
  adaboost: { n_estimators: 12, max_depth: 2 },
  bart: { n_estimators: 10, burn_in: 30, draws: 20 },
  linear: {},
  constant: {},
};

/** Settings under which the method counts weight alone, and neither rows nor chance. */
const BY_WEIGHT = {
  tree: { max_depth: 3 },
  forest: { n_estimators: 3, bootstrap: false, max_depth: 3, max_features: null },
  bagging: { n_estimators: 3, bootstrap: false, max_depth: 3 },
  extra_trees: { n_estimators: 3, max_depth: 3 },
  boosting: { n_estimators: 4, min_samples_leaf: 1, max_depth: 2, l2_regularization: 2 },
  adaboost: { n_estimators: 6 },
  linear: { alpha: 0 },
  constant: {},
};

const cases = [...learners.values()].flatMap(({ name, tasks }) =>
  [0, 2, 3]
    .filter((classCount) => tasks.includes(classCount > 0 ? 'classification' : 'regression'))
    .map((classCount) => ({ name, classCount })),
);

describe.each(cases)('$name with $classCount classes', ({ name, classCount }) => {
  const { columns, targets } = mixedTable(300, classCount);
  const data = trainingData(columns, targets, { classCount });
  const width = Math.max(classCount, 1);
  const split = { rows: allRows(220), heldOut: allRows(300).subarray(220) };
  /** Squared error, or the number of rows whose likeliest class is wrong. */
  const errorOf = (predictions) =>
    targets.slice(220).reduce((sum, actual, i) => {
      const answer = [...predictions.subarray(i * width, (i + 1) * width)];
      return (
        sum +
        (classCount > 0 ? Number(answer.indexOf(Math.max(...answer)) !== actual) : (answer[0] - actual) ** 2)
      );
    }, 0);

  test('gives the same model for the same seed', () => {
    const first = toBinary(fit(name, data, QUICK[name], split).member);
    fit(name, trainingData(columns.slice(1), targets, { classCount }), QUICK[name], { seed: 5 });
    expect(Buffer.compare(toBinary(fit(name, data, QUICK[name], split).member), first)).toBe(0);
  });

  test('scores held-out rows as its saved and loaded model does, kept or not', () => {
    const { member, predictions } = fit(name, data, QUICK[name], split);
    const loaded = predictMember(fromBinary(toBinary(member)), data.features);
    expect(loaded).toEqual(predictMember(member, data.features));
    expectClose(predictions, gather(loaded, split.heldOut, width));
    expect(fit(name, data, QUICK[name], { ...split, keepMember: false }).predictions).toEqual(predictions);
  });

  test('never reads the held-out targets', () => {
    const hidden = trainingData(
      columns,
      targets.map((value, row) => (row < 220 ? value : 0)),
      { classCount },
    );
    expect(fit(name, hidden, QUICK[name], split).predictions).toEqual(
      fit(name, data, QUICK[name], split).predictions,
    );
  });

  if (name !== 'constant') {
    test('beats the constant guess on new rows', () => {
      const constant = errorOf(fit('constant', data, {}, split).predictions);
      expect(errorOf(fit(name, data, QUICK[name], split).predictions)).toBeLessThan(0.75 * constant);
    });
  }

  if (BY_WEIGHT[name]) {
    test('takes a weight of 2 as a repeated row, and 0 as none', () => {
      // Fewer values than bins, so that both tables are binned alike.
      const numbers = [columns[0].map((value) => Math.round(30 * value)), columns[1]];
      const weights = times(300, (row) => row % 3);
      const repeated = weights.flatMap((weight, row) => times(weight, () => row));
      const weighted = fit(name, trainingData(numbers, targets, { classCount, weights }), BY_WEIGHT[name]);
      const copies = trainingData(
        numbers.map((values) => repeated.map((row) => values[row])),
        repeated.map((row) => targets[row]),
        { classCount },
      );
      const plain = fit(name, copies, BY_WEIGHT[name]);
      expectClose(gather(weighted.predictions, Uint32Array.from(repeated), width), plain.predictions, 1e-4);
    });
  }

  test.each([
    ['one row', [[1]], [1]],
    ['two rows', [[1, 2]], [0, 1]],
    ['a constant target', [[1, 2, 3, 4]], [1, 1, 1, 1]],
    ['constant features', [[5, 5, 5, 5], { codes: [0, 0, 0, 0], levels: 1 }], [0, 1, 0, 1]],
    ['only missing values', [[NaN, NaN, NaN, NaN], { codes: [NaN, NaN, NaN, NaN], levels: 2 }], [0, 1, 0, 1]],
  ])('fits %s', (_, tiny, values) => {
    const { predictions } = fit(name, trainingData(tiny, values, { classCount }), QUICK[name]);
    expect(predictions).toHaveLength(values.length * width);
    for (const value of predictions) expect(Math.abs(value - 0.5)).toBeLessThan(1);
    if (classCount > 0) expect(predictions.reduce((sum, value) => sum + value)).toBeCloseTo(values.length, 9);
  });

  test('ends with a usable model when stopped at once', () => {
    const { member, predictions } = fit(name, data, QUICK[name], { shouldStop: () => true });
    expect(predictions.every(Number.isFinite)).toBe(true);
    expectClose(predictions, predictMember(member, data.features));
  });

  const learner = learners.get(name)!;
  const base = completeParams(name, data, QUICK[name]);
  const shared = learner.sharedParams(base);
  if (shared.length > 0) {
    test('gives each variant of a shared fit what a fit of its own gives', () => {
      const choices = {
        n_estimators: [7, 2, 4],
        max_depth: [2, null, 5],
        min_samples_split: [30, 0.05, 2],
        ccp_alpha: [0, 0.004, 0.02],
      };
      const variants = times(6, (i) => ({
        ...base,
        ...Object.fromEntries(shared.map((param, p) => [param, choices[param][(i + p * (i >> 1)) % 3]])),
      }));
      const results: any[] = [];
      learner.fit({ data, ...split, variants, seed: 0, keepMember: true }, (result) => results.push(result));
      expect(results.map(({ variant }) => variant).sort()).toEqual([0, 1, 2, 3, 4, 5]);
      for (const result of results) {
        expect({ ...result, variant: 0 }).toEqual(fit(name, data, variants[result.variant], split));
      }
    });
  }
});
