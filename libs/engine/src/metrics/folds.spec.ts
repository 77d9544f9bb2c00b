import fc from 'fast-check';
import { allRows } from '../table/rows.js';
import { makeFolds } from './folds.js';
import { holdOut } from './hold-out.js';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 60 });
const upTo = (most) => fc.array(fc.nat(most), { minLength: 30, maxLength: 120 });
const classes = (labels) => ({ values: Float64Array.from(labels), classCount: Math.max(...labels) + 1 });
const numbers = (count) => ({ values: new Float64Array(count), classCount: 0 });
const tested = (folds) => folds.flatMap(({ test }) => [...test]).sort((a, b) => a - b);
const shared = (keys, { train, test }) =>
  [...test].filter((row) => train.some((other) => keys[other] === keys[row]));

test('each repeat tests every row once, and spreads each class within one row', () =>
  check(
    fc.property(upTo(3), fc.integer({ min: 2, max: 7 }), (labels, count) => {
      const folds = makeFolds({ target: classes(labels) }, { folds: count, repeats: 2, seed: 0 });
      for (const repeat of [folds.slice(0, count), folds.slice(count)]) {
        expect(tested(repeat)).toEqual([...labels.keys()]);
        for (const label of new Set(labels)) {
          const sizes = repeat.map(({ test }) => test.filter((row) => labels[row] === label).length);
          expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
        }
      }
      for (const fold of folds) expect(fold.train.length + fold.test.length).toBe(labels.length);
      expect(folds[0]).not.toEqual(folds[count]);
    }),
  ));

test('groups stay whole, and no fold is empty', () =>
  check(
    fc.property(upTo(12), (groups) => {
      const basis = { target: classes(groups.map((_, row) => row % 2)), groups: Int32Array.from(groups) };
      const folds = makeFolds(basis, { folds: Math.min(5, new Set(groups).size), seed: 0 });
      expect(tested(folds)).toEqual([...groups.keys()]);
      for (const fold of [...folds, holdOut(basis, allRows(groups.length), 0.2, 0)]) {
        expect(shared(groups, fold)).toEqual([]);
        expect(Math.min(fold.train.length, fold.test.length)).toBeGreaterThan(0);
      }
    }),
  ));

test('grouped splits still spread a rare class, and meet their share', () => {
  const groups = Int32Array.from({ length: 1000 }, (_, row) => row % 100);
  const basis = { target: classes([...groups].map((group) => Number(group < 5))), groups };
  for (const { test } of makeFolds(basis, { folds: 5, seed: 3 })) {
    expect([test.length, test.filter((row) => groups[row] < 5).length]).toEqual([200, 10]);
  }
  expect(holdOut(basis, allRows(1000), 0.2, 0).test).toHaveLength(200);
});

test('time splits test on rows later than the gap', () =>
  check(
    fc.property(upTo(100), fc.nat(5), (times, gap) => {
      const basis = { target: numbers(times.length), times: Float64Array.from(times) };
      const lead = ({ train, test }) =>
        Math.min(...[...test].map((row) => times[row])) - Math.max(...[...train].map((row) => times[row]));
      for (const fold of makeFolds(basis, { folds: 3, gap, seed: 0 })) {
        expect(lead(fold)).toBeGreaterThan(gap);
        expect(lead(fold)).toBeLessThan(Infinity);
      }
      expect(lead(holdOut(basis, allRows(times.length), 0.25, 0))).toBeGreaterThan(0);
    }),
  ));

test('given folds come in rising order, and a row without one is only trained on', () => {
  const folds = makeFolds(
    { target: numbers(4) },
    { folds: 5, given: Float64Array.of(10, 9, NaN, 10), seed: 0 },
  );
  expect(folds.map(({ train, test }) => [[...train], [...test]])).toEqual([
    [[0, 2, 3], [1]],
    [
      [1, 2],
      [0, 3],
    ],
  ]);
});

test('a hold-out leaves each class a row to learn from', () => {
  const labels = [0, 1, 2, ...new Array(17).fill(3)];
  const { train, test } = holdOut({ target: classes(labels) }, allRows(20), 0.5, 0);
  expect([[...train.slice(0, 3)], test.length]).toEqual([[0, 1, 2], 10]);
});

test.each([
  [{}, { folds: 5 }, 'at least 5 rows'],
  [{ groups: Int32Array.of(0, 0, 1, 1) }, { folds: 3 }, 'at least 3 groups'],
  [{ times: Float64Array.of(1, 1, 2, 2) }, { folds: 2 }, 'at least 3 distinct times'],
  [{ times: Float64Array.of(1, 2, 3, 4) }, { folds: 2, gap: 2 }, 'shorter gap'],
  [{}, { folds: 2, given: Float64Array.of(1, 1, 1, 1) }, 'this one has 1'],
])('impossible folds are refused: %#', (basis, plan, words) => {
  expect(() => makeFolds({ target: numbers(4), ...basis }, { ...plan, seed: 0 })).toThrow(words);
});
