import fc from 'fast-check';
import { profileColumn } from './profile.js';
import { Tallier } from './tally.js';

const profile = (values) => profileColumn({ name: 'x', type: 'number', values: Float64Array.from(values) });
const anyValues = fc.array(
  fc.oneof(
    fc.double({ noDefaultInfinity: true }).map((value) => value + 0),
    fc.integer({ min: -3, max: 3 }),
  ),
  { maxLength: 300, size: 'max' },
);
const fewValues = fc.array(fc.constantFrom(NaN, -1, 0, 0.5, 7), { maxLength: 300, size: 'max' });

it('describes numbers as NumPy does', () => {
  expect(profile([4, 1, NaN, 1, 3])).toEqual({
    name: 'x',
    type: 'number',
    missing: 1,
    distinct: 3,
    min: 1,
    max: 4,
    mean: 2.25,
    whole: true,
    quantiles: { p5: 1, p25: 1, p50: 2, p75: 3.25, p95: expect.closeTo(3.85, 12) },
    histogram: { edges: [1, 2, 3, 4, 5], counts: [2, 0, 1, 1] },
    top: [
      { value: 1, count: 2 },
      { value: 3, count: 1 },
      { value: 4, count: 1 },
    ],
  });
});

it('lists the commonest categories first', () => {
  const column = { name: 'x', type: 'category', levels: ['a', 'b'], codes: Int32Array.of(1, -1, 0, 1) };
  const top = [
    { value: 'b', count: 2 },
    { value: 'a', count: 1 },
  ];
  expect(profileColumn(column)).toMatchObject({ missing: 1, distinct: 2, top });
});

it('tallies any values, and keeps every figure finite and every row in a bin', () => {
  const tallier = new Tallier(300);
  const check = (values) => {
    const present = values.filter((value) => !Number.isNaN(value));
    const tally = tallier.tally(Float64Array.from(values));
    present.sort((a, b) => a - b);
    expect([...tally.values]).toEqual([...new Set(present)]);
    expect([...tally.ends]).toEqual([...tally.values].map((value) => present.lastIndexOf(value) + 1));
    const { distinct, histogram, ...figures } = profile(values);
    expect(distinct).toBe(new Set(present).size);
    expect(JSON.stringify([figures, histogram ?? 0])).not.toContain('null');
    expect((histogram?.counts ?? []).reduce((sum, count) => sum + Math.abs(count), 0)).toBe(present.length);
  };
  fc.assert(fc.property(fc.oneof(anyValues, fewValues), check), { seed: 1, numRuns: 200 });
});
