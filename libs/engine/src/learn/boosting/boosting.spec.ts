import fc from 'fast-check';
import { predictMember } from '../../model/predict-member.js';
import { goesLeft } from '../../model/route.js';
import { LEAF } from '../../model/trees.js';
import { Random } from '../../table/random.js';
import { allRows, gather } from '../../table/rows.js';
import { binColumn } from '../grow/binning.js';
import { everySplit } from '../testing/brute-force.js';
import { expectClose, fit, mixedTable, predictAt, times, trainingData } from '../testing/fit.js';
import { rowsByNode } from '../testing/node-rows.js';
import { randomColumns } from '../testing/random-table.js';
import { weightedQuantile } from './quantile.js';

const total = (rows, term) => rows.reduce((sum, row) => sum + term(row), 0);

/** (gradient, hessian) at a raw score. */
const DERIVATIVES = {
  squared_error: (score, y) => [score - y, 1],
  log_loss: (score, y) => [1 / (1 + Math.exp(-score)) - y, 1 / (2 + 2 * Math.cosh(score))],
  poisson: (score, y) => [Math.exp(score) - y, Math.exp(score)],
  gamma: (score, y) => [1 - y * Math.exp(-score), y * Math.exp(-score)],
  tweedie: (score, y) => [
    Math.exp(score / 2) - y * Math.exp(-score / 2),
    (Math.exp(score / 2) + y * Math.exp(-score / 2)) / 2,
  ],
};

test.each(Object.keys(DERIVATIVES))(
  "%s: each split is a brute-force search's best, and each leaf Newton's step",
  (loss) => {
    const property = fc.property(
      fc.nat(),
      fc.constantFrom(1, 5),
      fc.constantFrom(0, 3),
      // With so many bins, most are ruled out unscored.
      fc.constantFrom(20, 150),
      (seed, minLeaf, l2, fewestRows) => {
        const random = new Random(seed);
        const rowCount = fewestRows + random.below(100);
        const columns = randomColumns(random, rowCount, minLeaf === 1 && l2 === 0 ? 3 : 0);
        columns.push(times(rowCount, (row) => (row % 9 === 0 ? NaN : random.normal())));
        const classCount = loss === 'log_loss' ? 2 : 0;
        const targets = times(rowCount, (row) =>
          classCount > 0 ? Number(row % 3 === 0) : 1 + 20 * random.uniform(),
        );
        const weights = times(rowCount, () => (seed % 2 === 0 ? 1 : 0.2 + random.uniform()));
        const data = trainingData(columns, targets, { classCount, weights });
        const params = {
          loss,
          n_estimators: 1,
          max_depth: 3,
          min_samples_leaf: minLeaf,
          l2_regularization: l2,
        };
        const { trees, base } = fit('boosting', data, params).member;
        const sumOf = (rows, part) =>
          total(rows, (row) => weights[row] * DERIVATIVES[loss](base[0], targets[row])[part]);
        const merit = (rows) => sumOf(rows, 0) ** 2 / (sumOf(rows, 1) + l2);
        const reached = rowsByNode(trees, data);
        reached.forEach((rows, node) => {
          expect(trees.samples[node]).toBe(rows.length);
          expect(rows.length).toBeGreaterThanOrEqual(minLeaf);
          if (trees.feature[node] === LEAF)
            return expect(trees.value[node]).toBeCloseTo((-0.1 * sumOf(rows, 0)) / (sumOf(rows, 1) + l2), 5);
          const allowed = columns
            .flatMap((column) => everySplit(column, rows))
            .filter((sides) => sides.every((side) => side.length >= minLeaf));
          const best = Math.max(...allowed.map((sides) => total(sides, merit)));
          expect(
            (merit(reached[trees.left[node]]) + merit(reached[trees.left[node] + 1])) / best,
          ).toBeCloseTo(1, 4);
        });
      },
    );
    fc.assert(property, { seed: 3, numRuns: 12 });
  },
);

test.each([2048, 2501, 3007])(
  '%d rows, enough to be kept as bits, reach the nodes that their values lead to',
  (rowCount) => {
    const random = new Random(rowCount);
    const columns = [
      ...randomColumns(random, 2 * rowCount, 7),
      ...randomColumns(random, 2 * rowCount, 40).slice(4),
    ];
    // Heavy tails make splits that peel a few rows off many.
    const targets = times(2 * rowCount, (row) =>
      columns.reduce(
        (sum, column) => sum + Math.sin(3 * (column.codes ?? column)[row] || 1),
        random.normal() ** 5 / 9,
      ),
    );
    const data = trainingData(columns, targets);
    const [rows, heldOut] = [allRows(rowCount), allRows(2 * rowCount).subarray(rowCount)];
    const params = { n_estimators: 12, learning_rate: 0.7, max_leaf_nodes: 30, min_samples_leaf: 2 };
    const { member, predictions } = fit('boosting', data, params, { rows, heldOut });
    const { trees } = member;
    const [counts, sums] = [new Uint32Array(trees.feature.length), new Float64Array(trees.feature.length)];
    for (let tree = 0; tree < params.n_estimators; tree++) {
      const before = predictMember(member, data.features, tree);
      for (const row of rows) {
        let node = trees.starts[tree];
        for (counts[node]++; trees.feature[node] !== LEAF; counts[node]++) {
          const value = data.features.columns[trees.feature[node]].values[row];
          node = trees.starts[tree] + trees.left[node] + 1 - goesLeft(trees, node, value);
        }
        sums[node] += targets[row] - before[row];
      }
    }
    expect(counts).toEqual(trees.samples);
    trees.feature.forEach((feature, node) => {
      if (feature === LEAF) expect(trees.value[node]).toBeCloseTo((0.7 * sums[node]) / counts[node], 4);
    });
    const walked = gather(predictMember(member, data.features), heldOut);
    expect(Math.max(...walked.map((value, at) => Math.abs(value - predictions[at])))).toBeLessThan(1e-9);
  },
);

test('finds the one useful column among many, wherever it lies in the record', () => {
  const random = new Random(4);
  const columns = times(75, (feature) =>
    feature % 9 === 4
      ? { codes: times(600, () => random.below(300)), levels: 300 }
      : times(600, () => random.below(50)),
  );
  for (const useful of [0, 14, 15, 16, 57, 63, 64, 74]) {
    const targets = columns[useful].map((value) => Number(value > 20));
    expectClose(
      fit('boosting', trainingData(columns, targets), { n_estimators: 1, learning_rate: 1 }).predictions,
      targets,
      1e-6,
    );
  }
});

test.each([{}, { colsample_bytree: 0.5 }])(
  'mostly-zero columns give the same model when only their other rows are listed, with %j',
  (more) => {
    const random = new Random(8);
    const mostlyZero = () => times(2000, () => (random.uniform() < 0.06 ? random.normal() : 0));
    const columns = times(300, (feature) =>
      feature % 50 === 7 ? times(2000, () => random.normal()) : mostlyZero(),
    );
    const targets = times(
      2000,
      (row) => total([0, 7, 150, 299], (feature) => columns[feature][row]) + random.normal(),
    );
    const [listed, dense] = [trainingData(columns, targets), trainingData(columns, targets)];
    const binned = dense.features.columns.map((column) =>
      binColumn(column, { maxBins: 255, maxLevels: Infinity }),
    );
    expect(binned.filter(({ commonCode }) => commonCode !== undefined)).toHaveLength(294);
    for (const column of binned) Object.assign(column, { commonCode: undefined });
    const params = { n_estimators: 5, ...more };
    expect(fit('boosting', listed, params).member).toEqual(fit('boosting', dense, params).member);
  },
);

test('sets apart the few levels that matter among thousands', () => {
  const codes = times(30_000, (row) => (row % 3 === 0 ? 4990 + ((row / 3) % 10) : row % 4990));
  const targets = codes.map((code) => Number(code > 4994));
  const { predictions } = fit('boosting', trainingData([{ codes, levels: 5000 }], targets), {
    n_estimators: 1,
    learning_rate: 1,
  });
  expectClose(predictions, targets, 1e-6);
});

describe('on a mixed table', () => {
  const { columns, targets } = mixedTable(600, 0);
  const data = trainingData(columns, targets);

  test.each([2 ** -30, 2 ** 40, 2 ** 300])('targets times %d give predictions times as much', (factor) => {
    const scaled = fit(
      'boosting',
      trainingData(
        columns,
        targets.map((value) => value * factor),
      ),
    );
    expectClose(
      scaled.predictions.map((value) => value / factor),
      fit('boosting', data).predictions,
    );
  });

  test('one huge weight leaves the other rows their signal', () => {
    const weights = times(600, (row) => (row === 0 ? 1e12 : 1));
    const { predictions } = fit('boosting', trainingData(columns, targets, { weights }), {
      min_samples_leaf: 1,
      max_leaf_nodes: 60,
    });
    expect(
      Math.sqrt(total([...allRows(600)], (row) => (predictions[row] - targets[row]) ** 2) / 600),
    ).toBeLessThan(0.4);
  });

  test.each([{}, { splitter: 'random' }, { loss: 'absolute_error' }])(
    'keeps monotone constraints against the data, with %j',
    (more) => {
      const { member } = fit('boosting', data, {
        monotonic_cst: { x0: 1, x1: -1 },
        min_samples_leaf: 3,
        ...more,
      });
      for (let row = 0; row < 20; row++) {
        const along = (feature, values) =>
          predictAt(
            member,
            columns.map((column, index) => {
              const fixed = times(values.length, () => (column.codes ?? column)[row]);
              return index === feature ? values : column.codes ? { ...column, codes: fixed } : fixed;
            }),
          );
        const rising = along(
          0,
          times(60, (i) => i / 10 - 3),
        );
        const falling = along(
          1,
          times(12, (i) => i),
        );
        expect(rising).toEqual(rising.toSorted((a, b) => a - b));
        expect(rising.at(-1)! - rising[0]).toBeGreaterThan(2);
        expect(falling).toEqual(falling.toSorted((a, b) => b - a));
      }
    },
  );

  test.each([0.1, 0.5, 0.9])('the quantile loss at %d has that share of rows below it', (quantile) => {
    const { predictions } = fit('boosting', data, {
      loss: 'quantile',
      quantile,
      max_depth: 2,
      n_estimators: 200,
    });
    expect(
      Math.abs(targets.filter((value, row) => value < predictions[row]).length / 600 - quantile),
    ).toBeLessThan(0.03);
  });

  test.each(['absolute_error', 'huber'])('%s is not carried off by outliers', (loss) => {
    const spoiled = targets.map((value, row) => (row % 40 === 0 ? 1e9 : value));
    const { predictions } = fit('boosting', trainingData(columns, spoiled), { loss });
    expect(total([...allRows(600)], (row) => Math.abs(predictions[row] - targets[row])) / 600).toBeLessThan(
      0.4,
    );
  });
});

test.each([0, 2, 3])('early stopping with %d classes keeps the round with the least loss', (classCount) => {
  const { columns, targets } = mixedTable(403, classCount);
  const data = trainingData(columns, targets, { classCount });
  const stoppingRows = allRows(403).subarray(201, 302);
  const request = { rows: allRows(201), stoppingRows, heldOut: allRows(403).subarray(302) };
  const params = { n_estimators: 500, learning_rate: 0.3, min_samples_leaf: 2, early_stopping: true };
  const { rounds, stoppingLoss, member, predictions } = fit('boosting', data, params, request);
  expect(stoppingLoss).toHaveLength(rounds + 10);
  expect(stoppingLoss[rounds - 1]).toBe(Math.min(...stoppingLoss));
  expect(predictions).toEqual(
    fit('boosting', data, { ...params, n_estimators: rounds, early_stopping: false }, request).predictions,
  );
  const lossAfter = (count) => {
    const at = gather(predictMember(member, data.features, count), stoppingRows, Math.max(classCount, 1));
    return total([...allRows(101)], (i) =>
      classCount ? -Math.log(at[i * classCount + targets[201 + i]]) : (at[i] - targets[201 + i]) ** 2,
    );
  };
  expect(stoppingLoss[rounds - 1] / stoppingLoss[0]).toBeCloseTo(lossAfter(rounds) / lossAfter(1), 5);
});

test('a weighted quantile is that of the values repeated by their weights', () => {
  const pairs = fc.array(fc.tuple(fc.integer({ min: -5, max: 20 }), fc.integer({ min: 1, max: 4 })), {
    minLength: 1,
    maxLength: 40,
  });
  const property = fc.property(pairs, fc.constantFrom(0.125, 0.5, 0.75, 1), (items, share) => {
    const repeated = items.flatMap(([value, weight]) => times(weight, () => value)).sort((a, b) => a - b);
    const [values, weights] = [0, 1].map((part) => Float64Array.from(items, (item) => item[part]));
    expect(weightedQuantile(values, weights, share)).toBe(repeated[Math.ceil(share * repeated.length) - 1]);
  });
  fc.assert(property, { seed: 5 });
});
