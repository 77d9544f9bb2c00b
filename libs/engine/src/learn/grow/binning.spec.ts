import fc from 'fast-check';
import { Random } from '../../table/random.js';
import { times } from '../testing/fit.js';
import { binColumn } from './binning.js';

const bin = (values, maxBins) =>
  binColumn({ values: Float64Array.from(values), levelCount: 0 }, { maxBins, maxLevels: Infinity });

test('codes rise with the value, and keep values apart while there are bins to spare', () => {
  const value = fc.oneof(
    fc.double({ noDefaultInfinity: true }),
    fc.nat(5),
    fc.nat(99).map((step) => 1.7e12 + step),
  );
  const property = fc.property(
    fc.array(value, { minLength: 1, maxLength: 120, size: 'max' }),
    fc.constantFrom(2, 16, Infinity),
    (values, maxBins) => {
      const { codes, lows, highs } = bin(values, maxBins);
      const distinct = new Set(values.filter((number) => !Number.isNaN(number))).size;
      expect(lows.length - 1).toBeLessThanOrEqual(maxBins);
      if (distinct <= maxBins) expect(lows.length - 1).toBe(distinct);
      for (let code = 2; code < lows.length; code++) expect(lows[code]).toBeGreaterThan(highs[code - 1]);
      const fits = (number, code) =>
        Number.isNaN(number) ? code === 0 : code > 0 && lows[code] <= number && number <= highs[code];
      expect(values.filter((number, row) => !fits(number, codes[row]))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 6 });
});

test('a very common value leaves the other bins to the rest', () => {
  const random = new Random(1);
  const { codes, lows, highs } = bin(
    times(5000, (row) => (row % 10 ? 0 : random.normal())),
    51,
  );
  expect([lows[codes[1]], highs[codes[1]]]).toEqual([0, 0]);
  const counts = times(51, (code) => codes.filter((other) => other === code + 1).length).filter(
    (count) => count < 4500,
  );
  expect(Math.max(...counts)).toBeLessThan(20);
});

test('values too rare for the sample still get bins of their own', () => {
  const values = times(400_000, () => 0);
  [values[7], values[123_456], values[399_998]] = [1, -1, 2];
  expect([...bin(values, 255).lows.subarray(1)]).toEqual([-1, 0, 1, 2]);
});
