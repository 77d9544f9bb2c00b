import type { Member } from '../model/member.js';
import type { Model } from '../model/model.js';
import { readModelJson } from '../model/format/read-json.js';
import { expectNear } from '../model/testing/naive.js';
import { predictIntervals } from './intervals.js';

const ONE_ROW = { rowCount: 1, columns: [] };

function posterior(means: number[], roundNoise: number[]) {
  const trees = means.map((value) => [{ value }]);
  const member = {
    kind: 'trees',
    algorithm: 'bart',
    link: 'identity',
    base: [100],
    combine: 'mean',
    treesPerRound: 1,
    roundNoise,
    trees,
  };
  const json = {
    format: 'coppice-model',
    version: 1,
    task: 'regression',
    target: 'y',
    classes: [],
    inputs: [],
    features: [],
  };
  return readModelJson([Buffer.from(JSON.stringify({ ...json, members: [{ weight: 1, member }] }))]);
}

test("BART's interval holds the quantiles of its draws' mixture", async () => {
  const ends = async (means, noise, level) =>
    predictIntervals(await posterior(means, noise), ONE_ROW, Float64Array.of(0), level);
  expectNear(await ends([0], [2], 0.95), [100 - 2 * 1.959964, 100 + 2 * 1.959964], 1e-6);
  expectNear(await ends([-50, 50], [1, 3], 0.5), [50, 150], 1e-6);
});

test('a conformal interval leaves out whole ranks, and refuses a level that its errors cannot support', async () => {
  const spread: Member = {
    kind: 'linear',
    algorithm: 'constant',
    link: 'identity',
    base: Float64Array.of(2),
    terms: [],
  };
  const errors = Float64Array.from({ length: 19 }, (_, rank) => rank - 9);
  const model: Model = {
    ...(await posterior([0], [1])),
    members: [{ weight: 1, member: spread }],
    interval: { spread, features: [], errors, nonNegative: true },
  };
  const ends = (level: number) => [...predictIntervals(model, ONE_ROW, Float64Array.of(17), level)];
  expect([ends(0.8), ends(0.85), ends(0.9)]).toEqual([
    [1, 33],
    [0, 35],
    [0, 35],
  ]);
  expect(() => ends(0.95)).toThrow('at most 0.9');
});
