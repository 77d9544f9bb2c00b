import { fitOne } from '../learn/learner.js';
import { learnerNamed } from '../learn/learners.js';
import { withDefaults } from '../learn/params.js';
import { Random } from '../table/random.js';
import { allRows } from '../table/rows.js';
import { makeFeatures } from './features.js';
import { bindInputs, describeInput, sliceRows } from './inputs.js';
import type { TreeMember } from './member.js';
import { rawScores, stagedScores } from './predict-member.js';
import { predict } from './predict.js';
import { programFor } from './scan/program.js';
import { naiveScores, resample, SEEDS } from './testing/naive.js';
import { randomModel } from './testing/random-model.js';

const naiveAll = (member, features, rounds?) =>
  Array.from(allRows(features.rowCount), (row) => naiveScores(member, features, row, { rounds })).flat();

describe.each(SEEDS)('random model %i', (seed) => {
  const { model, inputs: few } = randomModel(seed, seed % 2 ? 40 : 700);
  const inputs = resample(few, 300);

  test('scanning and walking equal a naive descent, bit for bit, at every prefix', () => {
    for (const table of [few, inputs]) {
      const features = makeFeatures(model.features, table);
      for (const { member } of model.members) {
        if (member.kind !== 'trees') continue;
        const stops = [1, 2, member.roundWeights.length];
        expect(stagedScores(member, features, stops).map((scores) => [...scores])).toEqual(
          stops.map((rounds) => naiveAll(member, features, rounds)),
        );
      }
    }
  });

  test('a row has the same answer alone and in a batch', () => {
    const alone = Array.from(allRows(300), (row) => [...predict(model, sliceRows(inputs, row, 1))]);
    expect([...predict(model, inputs)]).toEqual(alone.flat());
  });
});

test.each([
  [256, true],
  [257, false],
])('trees of %i leaves, with more thresholds than a lane holds', (leaves, isScanned) => {
  const random = new Random(1);
  const draw = () => Float64Array.from({ length: 2500 }, () => random.normal());
  const features = {
    rowCount: 2500,
    columns: [{ values: draw().map((x) => (x > 1.5 ? NaN : x)), levelCount: 0 }],
  };
  const data = { features, target: { values: draw(), classCount: 0 }, featureNames: ['x'], classNames: [] };
  const learner = learnerNamed('forest');
  const params = withDefaults(
    learner.params,
    { n_estimators: 3, max_leaf_nodes: leaves, max_bins: null },
    { task: 'regression', hasExposure: false },
  );
  const member = fitOne(learner, params, { data, rows: allRows(2500), seed: 0, keepMember: true })
    .member as TreeMember;
  expect((programFor(member)?.pairs.length ?? 0) > 1).toBe(isScanned);
  expect([...rawScores(member, features)]).toEqual(naiveAll(member, features));
});

test('columns bind by name, and a category that training did not see is missing', () => {
  const pad = {
    name: 'pad',
    type: 'category',
    levels: ['cork', 'foam', 'steel'],
    codes: Int32Array.of(1, 2, 0, -1),
  } as const;
  const input = describeInput(pad, Uint32Array.of(0, 1));
  expect([...bindInputs([input], { rowCount: 4, columns: [pad] }).columns[0].values]).toEqual([
    0,
    1,
    NaN,
    NaN,
  ]);
  expect(() => bindInputs([input], { rowCount: 0, columns: [] })).toThrow('"pad"');
});

test('an exposure that is missing is refused by name', () => {
  const { model, inputs } = randomModel(2);
  inputs.columns[5].values[3] = NaN;
  expect(() => predict(model, inputs)).toThrow('"years" must be above 0');
});
