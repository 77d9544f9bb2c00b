import fc from 'fast-check';
import { LEAF } from '../../model/trees.js';
import { Random } from '../../table/random.js';
import { allRows } from '../../table/rows.js';
import { nodeSplits } from '../node-splits.js';
import { everySplit, impurityMass } from '../testing/brute-force.js';
import { fit, predictAt, times, trainingData } from '../testing/fit.js';
import { rowsByNode } from '../testing/node-rows.js';
import { randomColumns } from '../testing/random-table.js';

const KINDS = [
  ['squared_error', 0],
  ['absolute_error', 0],
  ['poisson', 0],
  ['gini', 2],
  ['entropy', 2],
  ['gini', 5],
  ['entropy', 5],
] as const;

function randomProblem(seed, criterion, classCount, levels) {
  const random = new Random(seed);
  const rowCount = 2 + random.below(criterion === 'absolute_error' ? 45 : 90);
  const columns = randomColumns(random, rowCount, levels);
  const number = () => (criterion === 'poisson' ? random.below(4) : random.normal());
  const targets = times(rowCount, (row) =>
    classCount > 0 ? random.below(classCount) : number() + Number(row === 0),
  );
  const weights = times(rowCount, () => (seed % 2 === 0 ? 1 : 0.1 + 3 * random.uniform()));
  const mass = (rows) => impurityMass(criterion, rows, targets, weights);
  return { columns, mass, data: trainingData(columns, targets, { classCount, weights }) };
}

describe.each(KINDS)('%s with %d classes', (criterion, classCount) => {
  test('makes the split that a brute-force search finds best, at every node', () => {
    const property = fc.property(fc.nat(), fc.constantFrom(1, 1, 4), (seed, minLeaf) => {
      // An order of levels holds the best subset only while no subset is ruled out.
      const levels = minLeaf === 1 && criterion !== 'poisson' ? 5 : 0;
      const { columns, mass, data } = randomProblem(seed, criterion, classCount, levels);
      const { trees } = fit('tree', data, { criterion, min_samples_leaf: minLeaf, max_depth: 4 }).member;
      const reached = rowsByNode(trees, data);
      const depths = [0];
      reached.forEach((rows, node) => {
        expect(trees.samples[node]).toBe(rows.length);
        expect(trees.weight[node] * trees.impurity[node]).toBeCloseTo(mass(rows), 8);
        const splits = columns.flatMap((column) => everySplit(column, rows));
        const allowed = splits.filter((sides) => sides.every((side) => side.length >= minLeaf));
        const best = Math.min(...allowed.map(([left, right]) => mass(left) + mass(right)));
        if (trees.feature[node] === LEAF) {
          expect(depths[node] === 4 || best === Infinity || mass(rows) < 1e-12).toBe(true);
        } else {
          const left = trees.left[node];
          depths[left] = depths[left + 1] = depths[node] + 1;
          expect(mass(reached[left]) + mass(reached[left + 1])).toBeCloseTo(best, 8);
        }
      });
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('lists every candidate with the impurity that its rows have', () => {
    const property = fc.property(fc.nat(), (seed) => {
      const { columns, mass, data } = randomProblem(seed, criterion, classCount, 5);
      const rows = allRows(data.features.rowCount);
      columns.forEach((column, feature) => {
        const values = column.codes ?? column;
        const candidates = nodeSplits({
          column: data.features.columns[feature],
          target: data.target,
          criterion,
        }).listed;
        expect(candidates).toHaveLength(new Set(values).size - 1);
        for (const { threshold, leftCodes, missingLeft, left, right } of candidates) {
          const isLeft = (value) =>
            Number.isNaN(value) ? missingLeft : (leftCodes?.includes(value) ?? value <= threshold!);
          [left, right].forEach((side, isRight) => {
            const own = [...rows].filter((row) => isLeft(values[row]) !== Boolean(isRight));
            expect(side.samples).toBe(own.length);
            expect(side.weight * side.impurity).toBeCloseTo(mass(own) === Infinity ? 0 : mass(own), 8);
          });
        }
      });
    });
    fc.assert(property, { seed: 2, numRuns: 5 });
  });
});

test('puts the threshold midway between the values in the node, not in the table', () => {
  const data = trainingData([[1, 2, 3, 4, 7, 8]], [4, 6, 8, 0, 25, 27]);
  const { member, predictions } = fit(
    'tree',
    data,
    { max_depth: 1 },
    { rows: Uint32Array.of(0, 1, 2, 4, 5) },
  );
  expect(member.trees.threshold[0]).toBe(5);
  expect([...predictions]).toEqual([6, 6, 6, 6, 26, 26]);
});

test.each([
  [1, 1 + Number.EPSILON],
  [0, Number.MIN_VALUE],
  [-Number.MAX_VALUE, Number.MAX_VALUE],
  [1700000000001, 1700000000002],
])('parts %d from %d', (low, high) => {
  const data = trainingData(
    [times(40, (row) => (row % 2 ? high : low))],
    times(40, (row) => row % 2),
  );
  for (const [algorithm, params] of [
    ['tree'],
    ['extra_trees'],
    ['boosting', { n_estimators: 1, learning_rate: 1 }],
  ] as any) {
    expect(predictAt(fit(algorithm, data, params).member, [[low, high]])).toEqual([0, 1]);
  }
});

test('sends a missing or unseen value with the larger side when training had none', () => {
  const targets = [1, 1, 1, 9, 9];
  expect(predictAt(fit('tree', trainingData([[1, 2, 3, 4, 5]], targets)).member, [[NaN]])).toEqual([1]);
  const { member } = fit('tree', trainingData([{ codes: [2, 2, 2, 0, 0], levels: 3 }], targets));
  expect(predictAt(member, [{ codes: [NaN, 1, 0], levels: 3 }])).toEqual([1, 1, 9]);
});

test.each([300, 70_000])(
  'fits a category of %d levels, and a number of as many values, in one split',
  (levels) => {
    const codes = times(2 * levels, (row) => row % levels);
    const byLevel = codes.map((code) => Number(code % 7 < 3));
    expect([
      ...fit('tree', trainingData([{ codes, levels }], byLevel), { max_depth: 1 }).predictions,
    ]).toEqual(byLevel);
    const bySize = codes.map((code) => Number(code > levels - 20));
    expect([...fit('tree', trainingData([codes], bySize), { max_depth: 1 }).predictions]).toEqual(bySize);
  },
);
