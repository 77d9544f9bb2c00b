import { times } from '../../learn/testing/fit.js';
import { Random } from '../../table/random.js';
import { madeUpProblem } from '../testing/made-up-problem.js';
import { dataFindings } from './data-findings.js';

const ROWS = 1000;
const random = new Random(0);
const noise = () => times(ROWS, () => random.normal());
const x = noise();
const rare = x.map((value) => Number(value + 0.3 * random.normal() > 2));
const found = (...args: Parameters<typeof madeUpProblem>) =>
  dataFindings(madeUpProblem(...args)).map(({ code, column }) => [code, column]);

test('a strong column, and rows that match only because their values are few, raise nothing', () => {
  expect(found([x, noise()], rare, { classCount: 2 })).toEqual([]);
  expect(found([times(ROWS, () => random.below(4))], rare, { classCount: 2 })).toEqual([]);
});

test.each([
  ['is missing for one class', rare.map((label) => (label ? random.normal() : NaN))],
  [
    'is a category that names the class',
    { codes: rare.map((label) => 3 * label + random.below(3)), levels: 6 },
  ],
  ['is a number that parts the classes', rare.map((label) => label + random.uniform())],
])('a column that %s is a leak', (_, column) => {
  expect(found([x, column], rare, { classCount: 2 })).toEqual([['target_leak', 'x1']]);
});

test('a function of a number is a leak', () => {
  expect(found([noise(), x.map(Math.exp)], x)).toEqual([['target_leak', 'x1']]);
});

test('a group and a time are named, until the folds follow one', () => {
  const codes = times(ROWS, (row) => row % 50);
  const targets = codes.map((code) => x[code] + 0.3 * random.normal());
  const columns = [
    { codes, levels: 50 },
    times(ROWS, (row) => row % 30),
    times(ROWS, (row) => 2000 + (row % 7)),
    x,
  ];
  const names = ['clinic', 'customerId', 'Year'];
  expect(found(columns, targets, { names })).toEqual([
    ['possible_group_column', 'clinic'],
    ['possible_group_column', 'customerId'],
    ['possible_time_column', 'Year'],
  ]);
  expect(found(columns, targets, { names, groups: Int32Array.from(codes) })).toEqual([]);
});

test('duplicates count only where they cross folds', () => {
  const original = times(ROWS, (row) => row % 900);
  const [column, targets] = [x, noise()].map((values) => original.map((row) => values[row]));
  expect(found([column], targets)).toEqual([['duplicate_rows', undefined]]);
  expect(found([column], targets, { groups: Int32Array.from(original) })).toEqual([]);
});
