import fc from 'fast-check';
import { decodeCells, decodeTable } from './decode.js';
import { TableEncoder } from './encode.js';

function store(...columns) {
  const encoder = new TableEncoder((columns[0].values ?? columns[0].codes).length);
  const stored = Buffer.concat(columns.flatMap((column) => [...encoder.encode(column)]));
  const fill = async (targets) => {
    for (const { start, bytes } of targets) bytes.set(stored.subarray(start, start + bytes.length));
  };
  return { layout: JSON.parse(JSON.stringify(encoder.layout)), fill };
}

const numbers = (values) => ({ name: 'x', type: 'number', values: Float64Array.from(values) });

it('gives back every number exactly', async () => {
  const edge = fc.constantFrom(127, -127, -128, 32767, -32768, 2 ** 31 - 1, -(2 ** 31), NaN);
  const decimal = fc
    .tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.nat(10))
    .map(([n, k]) => n / 10 ** k);
  const double = fc.double({ noDefaultInfinity: true }).map((value) => value + 0);
  const check = async (values) => {
    const { layout, fill } = store(numbers(values));
    expect([...(await decodeTable(layout, ['x'], fill)).columns[0].values]).toEqual(values);
  };
  const values = fc.array(fc.oneof(edge, decimal, double), { minLength: 1, maxLength: 4 });
  await fc.assert(fc.asyncProperty(values, check), { seed: 1, numRuns: 1000 });
});

it('packs numbers with few decimals into fewer bytes', () => {
  const widths = [[1, NaN], [1.25, -300], [0.0001, 99], [Math.PI]].map(
    (values) => store(numbers(values)).layout.columns[0].width,
  );
  expect(widths).toEqual([1, 2, 4, 8]);
});

it.each([2, 128, 40_000])('reads chosen columns, or a few rows, with %i levels', async (count) => {
  const levels = Array.from({ length: count }, (_, code) => `é😀${code}`);
  const spelling = { missing: ['?'] };
  const words = { name: 'w', type: 'category', spelling, levels, codes: Int32Array.of(0, count - 1, -1) };
  const { layout, fill } = store(words, numbers([1.5, NaN, 3]));

  const { columns } = await decodeTable(layout, ['x', 'w'], fill);
  expect([columns[1].levels.join(), [...columns[1].codes], columns[1].spelling]).toEqual([
    levels.join(),
    [0, count - 1, -1],
    spelling,
  ]);
  expect(columns[0].values.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(await decodeCells(layout, 1, 2, fill)).toEqual([
    [levels[count - 1], null],
    [null, 3],
  ]);
});
