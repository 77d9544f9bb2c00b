import fc from 'fast-check';
import { NUMBER } from '#engine/kernels/assembly/cells/kinds.js';
import { readValues } from '../columns/read-values.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { parseDate } from '#engine/table/reading/dates.js';
import { RawColumn } from './raw-column.js';

function holdAll(cells) {
  const column = new RawColumn('x', DEFAULT_LIMITS);
  column.moveTo(new Float64Array(cells.length), new Uint8Array(cells.length));
  cells.forEach((cell, row) => column.set(row, cell));
  return column;
}

const hold = (text) => holdAll([text]);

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

it('stores each word once, however many there are', () => {
  const words = Array.from({ length: 5000 }, (_, n) => `w${n}`);
  const column = holdAll([...words, ...words.map((word) => `${word}\u200b`), ...words]);
  expect(column.words).toEqual(words);
  expect([...column.values]).toEqual(Array.from(column.values, (_, row) => row % words.length));
});

it('reads timestamps as any other date, and spells them again, also in a mix of shapes', () => {
  const shape = fc.tuple(
    fc.constantFrom('T', ' '),
    fc.integer({ min: 0, max: 7 }),
    fc.constantFrom('', 'Z', '+00:00', '+01:00'),
  );
  const time = fc.tuple(fc.integer({ min: -3e9, max: 9e9 }), fc.stringMatching(/^\d{7}$/), fc.nat(1));
  fc.assert(
    fc.property(fc.tuple(shape, shape), fc.array(time, { minLength: 4 }), (shapes, times) => {
      const texts = times.map(([seconds, digits, which]) => {
        const [separator, decimals, zone] = shapes[which];
        const whole = new Date(seconds * 1000).toISOString().slice(0, 19).replace('T', separator);
        return whole + (decimals ? `.${digits.slice(0, decimals)}` : '') + zone;
      });
      const column = holdAll(texts);
      expect(texts.map((_, row) => column.text(row))).toEqual(texts);
      expect([...readValues(column, texts.length, 'datetime', {}).values]).toEqual(texts.map(parseDate));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('takes a timestamp for missing when told to, and one of no calendar for a stray', () => {
  const column = holdAll(['2021-04-03 12:00:00', '1970-01-01 00:00:00', '2021-02-29 12:00:00']);
  const { values, strays } = readValues(column, 3, 'datetime', { missing: ['1970-01-01 00:00:00'] });
  expect([...values]).toEqual([Date.UTC(2021, 3, 3, 12) / 1000, NaN, NaN]);
  expect(strays).toMatchObject({ count: 1, firstRow: 2 });
});
