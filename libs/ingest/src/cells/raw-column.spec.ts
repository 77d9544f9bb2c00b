import fc from 'fast-check';
import { NUMBER } from '#engine/kernels/assembly/cells/kinds.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { RawColumn } from './raw-column.js';

function hold(text) {
  const column = new RawColumn('x', DEFAULT_LIMITS);
  column.moveTo(new Float64Array(1), new Uint8Array(1));
  column.set(0, text);
  return column;
}

function scan(text) {
  const { kinds, values } = hold(text);
  return kinds[0] >= NUMBER ? values[0] : undefined;
}

it('can spell any short cell again', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'00011259-.,x'), maxLength: 12 });
  fc.assert(
    fc.property(cell, (text) => hold(text).text(0) === text),
    { seed: 1, numRuns: 20_000 },
  );
});

it('gives the double that Number gives, for any count of digits', () => {
  const decimal = fc
    .tuple(fc.bigInt(0n, 10n ** 24n), fc.integer({ min: 1, max: 24 }), fc.integer({ min: 1, max: 25 }))
    .map(([value, length, decimals]) => {
      const digits = String(value)
        .slice(0, length)
        .padStart(decimals + 1, '0');
      return `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
    });
  fc.assert(
    fc.property(decimal, (text) => scan(text) === Number(text)),
    { seed: 1, numRuns: 20_000 },
  );
});

it('reads back printed doubles', () => {
  const wrong = [];
  for (let n = 1; n < 20_000; n++) {
    const value = Math.sin(n) * 10 ** ((n % 21) - 8);
    for (const text of [String(value), value.toExponential(18), (value * 1e30).toExponential(3)]) {
      if (scan(text) !== Number(text)) wrong.push(text);
    }
  }
  expect(wrong).toEqual([]);
});

it.each(['4503599627370496.5', '4503599627370497.5', '9007199254740993.0', '2251799813685248.25'])(
  'rounds the tie %s to even',
  (text) => expect(scan(text)).toBe(Number(text)),
);
