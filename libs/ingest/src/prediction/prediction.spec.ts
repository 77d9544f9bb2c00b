import { describeInput } from '#engine/model/inputs.js';
import { allRows } from '#engine/table/rows.js';
import { read, refusal, save, times } from '../testing/files.js';
import { openInputFile } from './read-file.js';
import { readRows } from './read-rows.js';

const APRIL_3 = Date.UTC(2021, 3, 3) / 1000;
const TRAINING = 'Unit price;day;zip;pad\n1.234,5;25/04/2021;01569;Foam\n2.500;03/04/2021;5.0;steel\n';

async function inputsOf(text, options) {
  const { table } = await read(text, options);
  return table.columns.map((column) => describeInput(column, allRows(table.rowCount)));
}

const rowsOf = ({ rowCount, columns }) =>
  Array.from({ length: rowCount }, (_, row) => columns.map(({ values }) => values[row]));

async function readFile(content, inputs, settings) {
  const file = await openInputFile(save(content), inputs, settings);
  const batches = [];
  for await (const batch of file.batches) batches.push(batch);
  return { batches, rows: batches.flatMap(rowsOf), findings: file.findings() };
}

let inputs;
beforeAll(async () => (inputs = await inputsOf(TRAINING, { categorical: ['zip'] })));

describe('a file', () => {
  it('reads as in training, even a row that is alone', async () => {
    const { rows } = await readFile('Unit price;day;zip;pad\n2.500;03/04/2021;01569;steel\n', inputs);
    expect(rows).toEqual([[2500, APRIL_3, 0, 1]]);
  });

  it.each([
    ['length,mass\n39.1,3750\n', '39,1', '3.750', ',', [39.1, 3750]],
    ['length;mass\n39,1;3750\n', '39.1', '3,750', '.', [39.1, 3750]],
    ['length;mass\n39,1;3.750\n', '39.1', '3.750', '.', [39.1, 3.75]],
  ])('after %j, refuses to guess where %s stands beside %s', async (training, length, mass, decimal, row) => {
    const trained = await inputsOf(training);
    const content = `length;mass\n${length};${mass}\n`;
    await expect(readFile(content, trained)).rejects.toThrow(/"mass".*two ways/);
    expect(() => readRows([{ length, mass }], trained)).toThrow(/"mass".*two ways/);
    expect((await readFile(content, trained, { options: { decimal } })).rows).toEqual([row]);
  });

  it('keeps each column to its own decimal mark where training had both', async () => {
    const trained = await inputsOf('length;mass\n39,1;3.75\n');
    expect((await readFile('length;mass\n39,1;3.750\n', trained)).rows).toEqual([[39.1, 3.75]]);
  });

  it('binds columns by name, in any order, case or format', async () => {
    for (const content of [
      'Prices\n\nPAD,extra,zip,day,unit_price\n FOAM ,x,5,2021-04-03,2.5\n',
      '{"pad": "foam", "zip": 5, "day": "3 Apr 2021", "Unit price": 2.5}',
    ]) {
      expect((await readFile(content, inputs)).rows).toEqual([[2.5, APRIL_3, 1, 0]]);
    }
  });

  it('comes in batches with a row for each row, and kept cells as they were written', async () => {
    const lines = times(20_000, [' 007 ;1,50;;;cork', ';;;;', 'b;inf;;;steel']);
    const content = ['id;Unit price;day;zip;pad', ...lines].join('\n');
    const { batches, rows, findings } = await readFile(content, inputs, { keep: ['id', 'Unit price'] });
    expect(batches.length).toBeGreaterThan(1);
    expect(rows.length).toBe(lines.length);
    expect(new Set(rows.map((row, index) => `${index % 3}:${row}`))).toEqual(
      new Set(['0:1.5,NaN,NaN,NaN', '1:NaN,NaN,NaN,NaN', '2:NaN,NaN,NaN,1']),
    );
    const kept = batches.flatMap(({ kept: [ids, prices] }) => ids.map((id, row) => `${id};${prices[row]}`));
    expect(kept.join()).toBe(times(20_000, [' 007 ;1,50', ';', 'b;inf']).join());
    expect(findings).toEqual([
      { code: 'infinity', column: 'Unit price', message: expect.stringContaining('20000 cells') },
      { code: 'unseen_category', column: 'pad', message: expect.stringContaining('20000 rows, with "cork"') },
    ]);
  });

  it.each([
    ['an absent column', 'Unit price;day;zip\n1;;5\n', '"pad"'],
    ['a word for a number', 'Unit price;day;zip;pad\n1;;;\ntall;;;steel\n2;;;\n', 'Row 2 has "tall"'],
    ['a date in another order', 'Unit price;day;zip;pad\n1;04/25/2021;;\n', 'dateFormat'],
    ['another decimal mark', 'Unit price,day,zip,pad\n1.234,,,\n1.5,,,\n', 'decimal'],
  ])('is refused for %s', async (_, content, words) => {
    await expect(readFile(content, inputs)).rejects.toMatchObject(refusal(words));
  });

  it('needs an option for what training never had to settle', async () => {
    const plain = await inputsOf('x,day\n1.5,2021-04-03\n');
    const content = 'x;day\n1,234;03/04/2021\n';
    await expect(readFile(content, plain)).rejects.toMatchObject(refusal('decimal'));
    await expect(readFile(content, plain, { options: { decimal: ',' } })).rejects.toMatchObject(
      refusal('dateFormat'),
    );
    const { rows } = await readFile(content, plain, { options: { decimal: ',', dateFormat: 'dmy' } });
    expect(rows).toEqual([[1.234, APRIL_3]]);
  });

  it('finds a header that has blank names', async () => {
    const text = ',,pad\n0,5,foam\n1,6,pad\n';
    expect((await readFile(text, await inputsOf(text))).rows).toEqual([
      [0, 5, 0],
      [1, 6, 1],
    ]);
  });

  it('may be the training file, with its stray words, units and lack of a header', async () => {
    const lines = Array.from({ length: 30 }, (_, n) => `${n === 9 ? 'lost' : n},${n} kg,${n ? n : -999}`);
    const trained = await inputsOf(lines.join('\n'), { missing: ['-999'] });
    const { rows } = await readFile(lines.join('\n'), trained);
    expect([rows.length, rows[0], rows[9]]).toEqual([30, [0, 0, NaN], [NaN, 9, 9]]);
  });
});

describe('JSON rows', () => {
  const row = { 'Unit price': 2.5, day: '03/04/2021', zip: '01569', pad: 'steel' };

  it('take numbers as they are, and text as in training', () => {
    const rows = [row, { 'Unit price': '2.500', day: APRIL_3, zip: 5, pad: null }];
    expect(rowsOf(readRows(rows, inputs))).toEqual([
      [2.5, APRIL_3, 0, 1],
      [2500, APRIL_3, 1, NaN],
    ]);
    expect(rows.flatMap((one) => rowsOf(readRows([one], inputs)))).toEqual(rowsOf(readRows(rows, inputs)));
  });

  it('do not take 1569 for 01569', () => {
    const { columns, findings } = readRows([{ ...row, zip: 1569 }], inputs);
    expect(columns[2].values[0]).toBeNaN();
    expect(findings).toMatchObject([{ code: 'unseen_category', column: 'zip' }]);
  });

  it('must each name every input, and not by inheritance', () => {
    expect(() => readRows([row, { pad: 'steel' }], inputs)).toThrow('"Unit price", "day", "zip"');
    expect(() => readRows([{}], [{ name: 'constructor', type: 'number' }])).toThrow('"constructor"');
    expect(() => readRows([{ ...row, 'Unit price': true }], inputs)).toThrow('"true"');
  });
});
