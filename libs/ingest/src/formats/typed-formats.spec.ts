import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { InputError } from '#engine/table/input-error.js';
import { read, refusal } from '../testing/files.js';
import { workbook } from '../testing/workbook.js';

describe('JSON', () => {
  const records = [
    { size: 1.5, note: 'a "}{" \\' },
    { note: null, size: '2', held: true },
  ];
  const lines = records.map((record) => JSON.stringify(record)).join('\n');

  it.each([
    ['a list', JSON.stringify(records)],
    ['an indented list', JSON.stringify(records, null, 2)],
    ['a wrapped list', JSON.stringify({ data: records, next: { page: 2 } })],
    ['lines', lines],
    ['gzipped lines', gzipSync(lines)],
  ])('reads %s', async (_, content) => {
    expect((await read(content)).cells).toEqual({
      size: [1.5, 2],
      note: ['a "}{" \\', null],
      held: [null, 'true'],
    });
  });

  it('reads records across the pieces of a long file', async () => {
    const many = Array.from({ length: 9000 }, (_, n) => ({ n, note: `"{${n % 7}\\`, inner: { n: n % 2 } }));
    const { cells } = await read(JSON.stringify(many));
    expect(cells.n).toEqual(many.map(({ n }) => n));
    expect(cells.note).toEqual(many.map(({ note }) => note));
    expect(cells.inner[1]).toBe('{"n":1}');
  });

  it("keeps long integers, odd keys, and Python's words for numbers", async () => {
    const text =
      '{"id": 9007199254740993, "__proto__": NaN}\n{"id": 9007199254740992, "__proto__": -Infinity}';
    const { table, cells, said } = await read(text);
    expect(cells.id).toEqual(['9007199254740993', '9007199254740992']);
    expect(table.columns[1]).toMatchObject({ name: '__proto__', type: 'number' });
    expect(said.infinity).toContain('row 2');
  });

  it.each([
    ['a broken record', '{"a": 1}\n{"a": }', 'Record 2'],
    ['a file cut inside a record', '[{"a": 1}, {"a"', 'ends inside it'],
    ['a file cut between records', '[{"a": 1}, ', 'ends inside the list'],
    ['lists for rows', '[[1, 2], [3, 4]]', 'one object for each row'],
    ['columns for records', '{"a": {"0": 1, "1": 2}}', 'orient'],
  ])('refuses %s', async (_, text, words) => {
    await expect(read(text)).rejects.toMatchObject(refusal(words));
  });
});

describe('Parquet', () => {
  const file = readFileSync('test/fixtures/files/grasps.parquet');

  it('reads every kind of column, across row groups', async () => {
    const { cells, table } = await read(file);
    expect(cells).toMatchObject({
      weight: [0.25, null, null, 1.5],
      pad: ['foam', 'steel', null, 'foam'],
      held: ['true', 'false', null, 'true'],
      serial: ['9007199254740993', '9007199254740992', '1', '2'],
      count: [1, 2, 3, null],
      day: ['2021-04-03T00:00:00Z', null, '1969-12-31T00:00:00Z', '2024-02-29T00:00:00Z'],
      price: [0.3, 19.99, null, -1.1],
    });
    expect([...table.columns[6].values]).toEqual([1617451200.000001, 1617451200.000002, NaN, 1617454800]);
  });

  it('blames the file for any damage to its footer', async () => {
    const errors = [];
    for (let at = file.length - 8 - file.readUInt32LE(file.length - 8); at < file.length; at += 17) {
      await read(Buffer.from(file).fill(0, at, at + 1)).catch((error) => errors.push(error));
    }
    expect(errors.length).toBeGreaterThan(0);
    expect(errors.filter((error) => !(error instanceof InputError))).toEqual([]);
  });

  it('refuses a file that is cut short or too long', async () => {
    await expect(read(file.subarray(0, 500))).rejects.toMatchObject(refusal('Parquet'));
    await expect(read(file, {}, { rows: 3 })).rejects.toMatchObject(refusal('rows', 'TooLargeError'));
  });
});

describe('xlsx', () => {
  const file = workbook({
    About: [['Trials of April'], ['Ask the lab']],
    Trials: [
      [null, 'Grasps'],
      [],
      [null, 'at', 'zip', 'held', 'weight'],
      [null, new Date('2021-04-03T08:20:00Z'), '01569', true, 1.234],
      [null, new Date('2021-04-04T17:10:01Z'), 90210, false, 'n/a'],
    ],
    Prices: [
      ['pad', 'price'],
      ['foam', 3],
    ],
  });

  it('finds the table on the first sheet that has one', async () => {
    const { cells, readAs, said } = await read(file);
    expect(cells).toEqual({
      at: ['2021-04-03T08:20:00Z', '2021-04-04T17:10:01Z'],
      zip: ['01569', '90210'],
      held: ['true', 'false'],
      weight: [1.234, null],
    });
    expect(readAs).toMatchObject({ format: 'xlsx', sheet: 'Trials', header: 3 });
    expect(said.other_sheets).toContain('Prices');
  });

  it('takes a sheet by name or number', async () => {
    for (const sheet of ['Prices', '3']) expect((await read(file, { sheet })).cells.price).toEqual([3]);
    await expect(read(file, { sheet: 'Price' })).rejects.toMatchObject(refusal('"Prices"'));
  });

  it('refuses what unpacks past its limit, and archives that are no workbook', async () => {
    const large = workbook({ Sheet: [['x'.repeat(1e6)]] });
    await expect(read(large, {}, { workbookBytes: 1e5 })).rejects.toMatchObject(
      refusal('unpacks', 'TooLargeError'),
    );
    const sparse = workbook({ Sheet: [['a'], ...Array(999).fill([]), [...Array(25).fill(null), 'stray']] });
    await expect(read(sparse, {}, { workbookBytes: 1e5 })).rejects.toMatchObject(
      refusal('row 1001 and column 26', 'TooLargeError'),
    );
    await expect(read(zipSync({ 'a.csv': new Uint8Array(9) }))).rejects.toMatchObject(refusal('zip'));
    await expect(read(file.subarray(0, 700))).rejects.toMatchObject(refusal('workbook'));
  });
});
