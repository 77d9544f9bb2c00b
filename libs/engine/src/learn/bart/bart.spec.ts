import { Random } from '../../table/random.js';
import { expectClose, fit, predictAt, times, trainingData } from '../testing/fit.js';
import { makeAxes } from './axis.js';
import type { Family } from './families.js';
import { SampledTree } from './sampled-tree.js';

const QUICK = { n_estimators: 30, burn_in: 60, draws: 60 };

test('it finds a curve, a set of levels, a missing value and the size of the noise', () => {
  const random = new Random(0);
  const x = times(600, () => (random.uniform() < 0.1 ? NaN : 6 * random.uniform()));
  const codes = times(600, () => (random.uniform() < 0.1 ? NaN : random.below(8)));
  const truth = (value, code) =>
    (Number.isNaN(value) ? 4 : 2 * Math.sin(value)) + (code % 3 === 0 ? 2 : code >= 0 ? 0 : -3);
  const targets = x.map((value, row) => truth(value, codes[row]) + 0.5 * random.normal());
  const { member } = fit('bart', trainingData([x, { codes, levels: 8 }], targets), QUICK);

  const asked = { x: [1.5, 4.5, NaN, 3], codes: [3, 4, 1, NaN] };
  const answers = predictAt(member, [asked.x, { codes: asked.codes, levels: 8 }]);
  expectClose(
    answers,
    asked.x.map((value, at) => truth(value, asked.codes[at])),
    0.1,
  );
  expectClose([member.roundNoise.reduce((sum, noise) => sum + noise) / QUICK.draws], [0.5], 0.1);
});

test('with exposure it learns rates, and weights count', () => {
  const x = times(400, (row) => row % 2);
  const exposure = times(400, (row) => 1 + (row % 3));
  const weights = times(400, (row) => (row < 200 ? 3 : 1));
  const counts = x.map((side, row) => exposure[row] * (side ? 6 : row < 200 ? 1 : 5));
  const { member } = fit('bart', trainingData([x], counts, { exposure, weights }), QUICK);
  expectClose(predictAt(member, [[0, 1]]), [2, 6], 0.02);
});

test('without evidence, the chain visits trees as often as the prior says', () => {
  const rows = Uint32Array.from(times(64, (row) => row));
  // Bits of the row's number, so that few rules leave a side empty.
  const columns = times(60, (feature) =>
    times(
      64,
      (row) => [...((row & (feature + 1)) >>> 0).toString(2)].filter((bit) => bit === '1').length % 2,
    ),
  );
  const { features, target } = trainingData(
    columns,
    times(64, () => 0),
  );
  const ones = new Float64Array(64).fill(1);
  const family: Family = {
    link: 'identity',
    base: 0,
    pull: ones,
    mass: ones,
    shift() {},
    evidence: () => 0,
    drawLeaf: () => 0,
  };
  const tree = new SampledTree(
    { axes: makeAxes(features.columns, target, rows, rows), family, random: new Random(0) },
    64,
  );
  const visits = [0, 0, 0, 0];
  for (let step = 0; step < 30_000; step++) {
    tree.step();
    visits[new Set(tree.leafOf).size]++;
  }
  // Chipman, George and McCulloch give 0.05, 0.55 and 0.28 for one, two and three leaves.
  expectClose(
    visits.slice(1, 4).map((count) => count / 30_000),
    [0.05, 0.55, 0.28],
    0.05,
  );
});
