import type { Model } from '../model.js';
import { predict } from '../predict.js';
import { SEEDS } from '../testing/naive.js';
import { randomModel } from '../testing/random-model.js';
import { fromBinary, toBinary } from './binary.js';
import { readModelJson } from './read-json.js';
import { modelJson } from './write-json.js';

const textOf = (model: Model) => [...modelJson(model)].join('');
const read = (json: object) => readModelJson([Buffer.from(JSON.stringify(json))]);

function* inPieces(text: string, size: number) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test.each(SEEDS)('model %i survives both forms exactly', async (seed) => {
  const { model: plain, inputs } = randomModel(seed);
  const model = { ...plain, target: 'größe "trees":[[ \\' };
  const text = textOf(model);
  for (const copy of [
    fromBinary<Model>(toBinary(model)),
    await readModelJson(inPieces(text, 1 + 7 * seed)),
  ]) {
    expect(textOf(copy)).toBe(text);
    expect([...predict(copy, inputs)]).toEqual([...predict(model, inputs)]);
  }
});

function handWritten(nodes?: object[]): any {
  const tree = nodes ?? [
    { id: 0, feature: 0, threshold: 5, left: 7, right: 3, value: 0 },
    { id: 3, feature: 1, categories: [1], left: 9, right: 8, value: 0 },
    { id: 7, value: 10 },
    { id: 8, value: 30 },
    { id: 9, value: 20 },
  ];
  const member = {
    kind: 'trees',
    algorithm: 'tree',
    link: 'identity',
    base: [0],
    combine: 'mean',
    treesPerRound: 1,
  };
  return {
    ...{ format: 'coppice-model', version: 1, task: 'regression', target: 'y', classes: [] },
    inputs: [
      { name: 'x', type: 'number' },
      { name: 'pad', type: 'category', levels: ['foam', 'steel'] },
    ],
    features: [0, 1].map((input) => ({ kind: 'input', input })),
    members: [{ weight: 1, member: { ...member, trees: [tree] } }],
  };
}

const ROWS = {
  rowCount: 3,
  columns: [
    { values: Float64Array.of(5, 6, NaN), levelCount: 0 },
    { values: Float64Array.of(0, 1, 0), levelCount: 2 },
  ],
};
const nodesOf = (json) => json.members[0].member.trees[0];

test('a tree written by hand loads, also after a branch is cut off', async () => {
  const json = handWritten();
  expect([...predict(await read(json), ROWS)]).toEqual([10, 20, 30]);
  nodesOf(json)[1] = { id: 3, value: 25 };
  expect([...predict(await read(json), ROWS)]).toEqual([10, 25, 25]);
});

test('a tree longer than one piece loads whole', async () => {
  const chain = Array.from({ length: 20_000 }, (_, step) => [
    { feature: 0, threshold: step, left: 2 * step + 1, right: 2 * step + 2, value: 0 },
    { value: step },
  ]);
  const model = await readModelJson(
    inPieces(JSON.stringify(handWritten([...chain.flat(), { value: -1 }])), 50_000),
  );
  expect([...predict(model, ROWS)]).toEqual([5, 6, -1]);
});

test('the interval model may come before the members', async () => {
  const spread = handWritten([{ value: 2 }]).members[0].member;
  const model = await read({
    interval: { spread, features: [], errors: [-1, 1], nonNegative: false },
    ...handWritten(),
  });
  expect([...predict(model, ROWS)]).toEqual([10, 20, 30]);
});

test.each<[string | RegExp, (json: any) => unknown]>([
  [/node 3: left leads to node 0 .* cycle/, (json) => (nodesOf(json)[1].left = 0)],
  ['node 0: right is 99, which is out of range', (json) => (nodesOf(json)[0].right = 99)],
  ['feature 2 is out of range', (json) => (nodesOf(json)[0].feature = 2)],
  ['category 2 is out of range', (json) => (nodesOf(json)[1].categories = [2])],
  ['is a category', (json) => (nodesOf(json)[0].feature = 1)],
  ['"threshold" or "categories"', (json) => delete nodesOf(json)[0].threshold],
  ['treshold', (json) => (nodesOf(json)[0].treshold = 1)],
  ['2 values', (json) => (nodesOf(json)[2].value = [1, 2])],
  ['same id', (json) => (nodesOf(json)[2].id = 8)],
  ['no nodes', (json) => (nodesOf(json).length = 0)],
  ['input 4 is out of range', (json) => (json.features[0].input = 4)],
  ['only earlier', (json) => json.features.push({ kind: 'sum', of: [0, 2] })],
  ['add up to 2', (json) => (json.members[0].weight = 2)],
  ['logit does not fit', (json) => (json.members[0].member.link = 'logit')],
  ['rounds', (json) => (json.members[0].member.roundWeights = [1, 1])],
  ['version 2', (json) => (json.version = 2)],
  ['not a Coppice model', (json) => delete json.format],
])('damage is refused by name: %s', async (message, damage) => {
  const json = handWritten();
  damage(json);
  await expect(read(json)).rejects.toThrow(message);
});

test('a file that breaks off is refused', async () => {
  const text = JSON.stringify(handWritten());
  for (const length of [0, 30, text.length - 30, text.length - 1]) {
    await expect(readModelJson(inPieces(text.slice(0, length), 64))).rejects.toThrow('not valid JSON');
  }
});
