import { randomModel } from '../../model/testing/random-model.js';
import { LEAF, SplitKind } from '../../model/trees.js';
import { viewTree } from './view.js';
import { MemberNames } from './member-names.js';

/** One tree that asks each [feature, threshold] in turn. */
function asking(features, questions, range?): any {
  const { model } = randomModel(0);
  const size = 2 * questions.length + 1;
  const byNode = (of) => Array.from({ length: size }, (_, node) => of(questions[node / 2], node));
  const trees = {
    starts: Int32Array.of(0, size),
    feature: Int32Array.from(byNode((question) => question?.[0] ?? LEAF)),
    threshold: Float64Array.from(byNode((question) => question?.[1] ?? 0)),
    left: Int32Array.from(byNode((_, node) => node + 1)),
    kind: new Uint8Array(size).fill(SplitKind.NumberMissingRight),
    ...Object.fromEntries(['samples', 'weight', 'impurity', 'value'].map((name) => [name, byNode(() => 1)])),
    width: 1,
  };
  return {
    ...model,
    inputs: [{ name: 'x', type: 'number', range }, model.inputs[3]],
    features: [{ kind: 'input', input: 0 }, { kind: 'input', input: 1 }, ...features],
    members: [{ weight: 1, member: { ...model.members[0].member, trees } }],
  };
}

const questionsOf = (model) => viewTree(model, { tree: 0 }).nodes.flatMap(({ question }) => question ?? []);
const lookup = (meaning, ...values) => ({ kind: 'lookup', of: [1], values, missing: values[0], meaning });

test.each([
  [-100.1 / 2 + 100.2 / 2, [-100.1, 100.2], '0.05'],
  [1234567.125, [0, 2e6], '1234567.125'],
  [1700000000000012.5, [0, 1.8e15], '1700000000000012.5'],
  [0.0015, [0, 1e15], '0.0015'],
])('a threshold of %d on a column keeps the digits that its values have', (threshold, range, text) => {
  const model = asking([], [[0, threshold]], range);
  expect(questionsOf(model)).toEqual([`x <= ${text}`]);
  expect(viewTree(model, { tree: 0 }).nodes[0].threshold).toBe(threshold);
});

test('a derived feature says what it is, and its threshold is short', () => {
  const features = [
    lookup('mean price', 0.1, 0.2012, 0.2049),
    lookup('rows', 12, 315, 316),
    { kind: 'ratio', of: [0, 3] },
    { kind: 'clip', of: [0], low: 1, high: 2.5, missing: 2 },
    { kind: 'projection', of: [5, 3], coefficients: [1, 2] },
  ];
  const questions = [
    [2, 0.201652867965368],
    [3, 315.5],
    [4, 1 / 3],
    [4, 1.0000012345],
    [4, 1.0000023456],
    [5, 1.75],
    [6, Math.E],
  ];
  expect(questionsOf(asking(features, questions))).toEqual([
    'mean price per colour <= 0.202',
    'rows per colour <= 315.5',
    '(x / rows per colour) <= 0.333333',
    '(x / rows per colour) <= 1.00000123',
    '(x / rows per colour) <= 1.00000235',
    'clip(x, 1, 2.5) <= 1.75',
    'projection(x, rows per colour) <= 2.71828',
  ]);
});

test("a name is that of the member's own feature, and namesakes within it are numbered", () => {
  const features = [1, 2, 3].map((value) => lookup('mean price', value));
  const model = asking(features, [
    [3, 0],
    [4, 0],
  ]);
  const names = new MemberNames(model, model.members[0].member.trees);
  expect([3, 4].map((index) => names.of(index))).toEqual([
    'mean price per colour',
    'mean price per colour #2',
  ]);
  expect([3, 4].map((index) => names.find(names.of(index)))).toEqual([3, 4]);
});
