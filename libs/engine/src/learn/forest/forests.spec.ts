import { predictMember } from '../../model/predict-member.js';
import { weakestLinks } from '../../model/weakest-links.js';
import { allRows } from '../../table/rows.js';
import { learnerNamed } from '../learners.js';
import {
  completeParams,
  expectClose,
  fit,
  mixedTable,
  predictAt,
  times,
  trainingData,
} from '../testing/fit.js';

const { columns, targets } = mixedTable(200, 0);
const data = trainingData(columns, targets);

test('each alpha of the pruning path gives the tree of its step', () => {
  const steps = weakestLinks(fit('tree', data, { min_samples_leaf: 4 }).member.trees, 0).steps;
  expect(steps.length).toBeGreaterThan(20);
  expect(steps.at(-1)!.leaves).toBe(1);
  for (const { alpha, leaves, impurity } of steps) {
    const { nodes, predictions } = fit('tree', data, { min_samples_leaf: 4, ccp_alpha: alpha });
    expect((nodes + 1) / 2).toBe(leaves);
    expect(predictions.reduce((sum, value, row) => sum + (value - targets[row]) ** 2, 0) / 200).toBeCloseTo(
      impurity,
      10,
    );
  }
});

test('an out-of-bag prediction comes from the trees that did not see the row', () => {
  // Every row has a target of its own, so a full tree returns it only if it saw the row.
  const { member, outOfBag } = fit('bagging', data, { n_estimators: 4, max_bins: null }, { outOfBag: true });
  const alone = times(4, (tree) => {
    const roundWeights = member.roundWeights.map((_, round) => Number(round === tree));
    return predictMember({ ...member, roundWeights }, data.features);
  });
  const expected = targets.map((target, row) => {
    const answers = alone.map((predictions) => predictions[row]);
    const unseen = answers.filter((answer) => answer !== target);
    return unseen.reduce((sum, answer) => sum + answer, 0) / unseen.length;
  });
  expect(expected.filter(Number.isNaN).length).toBeGreaterThan(10);
  expect([...outOfBag]).toEqual(expected);
});

test.each([
  ['forest', {}],
  ['extra_trees', { min_impurity_decrease: 0.001 }],
  ['forest', { ccp_alpha: 0.01 }],
  ['forest', { max_leaf_nodes: 20 }],
])('%s %j that only scores a few rows answers as its model would', (algorithm, given) => {
  const request = { rows: allRows(200).subarray(10), heldOut: allRows(10) };
  const params = { n_estimators: 50, ...given };
  const kept = fit(algorithm, data, params, request);
  const scored = fit(algorithm, data, params, { ...request, keepMember: false });
  expect(scored.predictions).toEqual(kept.predictions);
  expect(kept.nodes).toBe(kept.member.trees.feature.length);
  expect(Math.abs(scored.nodes / kept.nodes - 1)).toBeLessThan(0.15);
});

test.each([
  [0.25, 50],
  [30, 30],
  [{ count: 1 }, 1],
])('max_samples %j draws %d rows', (setting, draws) => {
  expect(fit('bagging', data, { max_samples: setting }).member.trees.weight[0]).toBe(draws);
});

test('extra trees draw thresholds evenly over the range of values, not over their ranks', () => {
  const skewed = [...times(99, (row) => row / 100), 100];
  const { trees } = fit('extra_trees', trainingData([skewed], skewed), {
    max_depth: 1,
    n_estimators: 400,
  }).member;
  const thresholds = times(400, (tree) => trees.threshold[trees.starts[tree]]);
  for (const limit of [25, 50, 75])
    expect(Math.abs(thresholds.filter((value) => value < limit).length / 4 - limit)).toBeLessThan(8);
});

test.each(['tree', 'forest', 'boosting'])('%s predicts rate × exposure', (algorithm) => {
  const group = times(400, (row) => row % 2);
  const exposure = times(400, (row) => 1 + (row % 5));
  const counts = exposure.map((span, row) => span * (group[row] ? 3 : 1));
  const { member, predictions } = fit(algorithm, trainingData([group], counts, { exposure }));
  expectClose(predictions, counts, 1e-3);
  expectClose(predictAt(member, [[0, 1]]), [1, 3], 1e-3);
});

test("AdaBoost's say for an error of 0.22 is 0.63", () => {
  const side = times(100, (row) => row % 2);
  const labels = side.map((value, row) => (row < 22 ? 1 - value : value));
  const { member } = fit('adaboost', trainingData([side], labels, { classCount: 2 }), { n_estimators: 1 });
  expect(member.roundErrors[0]).toBeCloseTo(0.22, 12);
  expect(member.roundWeights[0]).toBeCloseTo(0.63, 2);
});

test.each([
  ['tree', { criterion: 'gini' }, /is for classes/],
  ['tree', { criterion: 'poisson' }, /never negative/],
  ['tree', { class_weight: 'balanced' }, /class_weight needs classes/],
  ['forest', { bootstrap: false, max_samples: 0.5 }, /max_samples needs bootstrap/],
  ['boosting', { loss: 'gamma' }, /above 0/],
  ['boosting', { monotonic_cst: { x2: 1 } }, /a category/],
  ['boosting', { monotonic_cst: { x00: 1 } }, /Did you mean "x0"/],
])('%s refuses %j', (algorithm, given, message) => {
  expect(() => learnerNamed(algorithm).check!(completeParams(algorithm, data, given), data)).toThrow(message);
});
