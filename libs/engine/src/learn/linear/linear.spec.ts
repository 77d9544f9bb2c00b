import { Random } from '../../table/random.js';
import { allRows } from '../../table/rows.js';
import { expectClose, fit, predictAt, times, trainingData } from '../testing/fit.js';

test.each([1e-9, 1, 1e12])(
  'least squares is exact at a scale of %d, with a date and a copied column',
  (scale) => {
    const days = times(30, (row) => 1.7e9 + 86_400 * ((row * 7) % 30));
    const other = times(30, (row) => Math.sin(row));
    const targets = days.map((day, row) => scale * ((day - 1.7e9) / 86_400 - 2 * other[row]));
    expectClose(
      fit('linear', trainingData([days, other, other], targets), { alpha: 0 }).predictions,
      targets,
      1e-7,
    );
  },
);

test('a missing value has an effect of its own, and one never seen acts as the mean', () => {
  const data = trainingData(
    [
      [1, 2, 3, NaN, NaN],
      [0, 0, 0, 0, 0],
    ],
    [2, 4, 6, 50, 50],
  );
  expectClose(
    predictAt(fit('linear', data, { alpha: 0 }).member, [
      [4, NaN],
      [NaN, 0],
    ]),
    [8, 50],
    1e-7,
  );
});

test('thousands of levels get their ridge means', () => {
  const random = new Random(0);
  const effects = times(3000, () => random.normal());
  const mean = effects.reduce((sum, effect) => sum + effect) / effects.length;
  const codes = times(12_000, (row) => row % 3000);
  const data = trainingData(
    [{ codes, levels: 3000 }],
    codes.map((code) => effects[code]),
  );
  expectClose(
    fit('linear', data, { alpha: 4 }).predictions,
    codes.map((code) => (mean + effects[code]) / 2),
    1e-6,
  );
});

test.each(['linear', 'constant'])('%s leaves a small chance to a class that it has not seen', (algorithm) => {
  const data = trainingData(
    [times(41, (row) => row)],
    times(41, (row) => (row < 40 ? row % 2 : 2)),
    { classCount: 3 },
  );
  const chance = fit(algorithm, data, {}, { rows: allRows(40) }).predictions.at(-1);
  expect(chance).toBeGreaterThan(1e-3);
  expect(chance).toBeLessThan(0.05);
});

test('the constant guess is a rate with exposure, and a quantile on request', () => {
  const exposed = trainingData([[0, 0, 0]], [1, 0, 5], { exposure: [1, 3, 8] });
  expect([...fit('constant', exposed).predictions]).toEqual([0.5, 1.5, 4]);
  expect(fit('constant', trainingData([[0, 0, 0]], [1, 100, 2]), { quantile: 0.5 }).predictions[0]).toBe(2);
});
