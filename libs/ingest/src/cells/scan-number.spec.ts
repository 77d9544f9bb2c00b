import fc from 'fast-check';
import { NOT_PLAIN, scanNumber } from './scan-number.js';

function scan(text) {
  const into = { values: new Float64Array(1), kinds: new Uint8Array(1) };
  return scanNumber(text, 0, -1, into, 0) === text.length ? into.values[0] : NOT_PLAIN;
}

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
  for (let n = 1; n < 50_000; n++) {
    const value = Math.sin(n) * 10 ** ((n % 21) - 8);
    if (scan(String(value)) !== value) throw new Error(`${value} came back as ${scan(String(value))}`);
  }
});

it.each(['4503599627370496.5', '4503599627370497.5', '9007199254740993.0', '2251799813685248.25'])(
  'rounds the tie %s to even',
  (text) => expect(scan(text)).toBe(Number(text)),
);
