import { read, refusal, times } from '../testing/files.js';

const HEADER = 'weight,pad,force';
const ROWS = ['0.5,foam,12', '1.25,steel,7', '2,rubber,-3', '0.75,foam,40'];
const CLEAN = {
  weight: [0.5, 1.25, 2, 0.75],
  pad: ['foam', 'steel', 'rubber', 'foam'],
  force: [12, 7, -3, 40],
};
const lines = (...rows) => `${rows.flat().join('\n')}\n`;
const each = (change) => lines([HEADER, ...ROWS].map(change));

describe('the same table, laid out in other ways', () => {
  it.each([
    ['as it is', lines(HEADER, ROWS), []],
    ['with trailing empty columns', each((line) => `${line},,`), []],
    ['with an empty first column', each((line) => `,${line}`), []],
    ['with padded cells', each((line) => ` ${line.replaceAll(',', ' ,\u00a0')} `), []],
    ['above empty rows', lines(HEADER, ROWS, ',,', '', ' '), []],
    ['below a title', lines('Grasp trials,,', ',,', HEADER, ROWS), ['title_rows']],
    ['below export details', lines('Exported,2024-01-05', 'Rows,4', HEADER, ROWS), ['title_rows']],
    ['below comments', lines('# one, two, three', '# four', HEADER, ROWS), ['title_rows']],
    ['below names of groups', lines('object,object,hand', HEADER, ROWS), ['title_rows']],
    ['with a row of units', lines(HEADER, 'kg,,N', ROWS), ['units_row']],
    ['with blank rows', lines(HEADER, '', ROWS[0], ',,', ROWS.slice(1)), ['blank_rows']],
    ['with a comment among its rows', lines(HEADER, ROWS[0], '# new pad', ROWS.slice(1)), ['comment_rows']],
    ['joined from two files', lines(HEADER, ROWS.slice(0, 2), HEADER, ROWS.slice(2)), ['repeated_header']],
    ['above footnotes', lines(HEADER, ROWS, '', 'Source: lab', '* estimated,,'), ['footer_rows']],
    ['above its totals', lines(HEADER, ROWS, 'Total,,56'), ['footer_rows']],
    ['inside a code fence', lines('```csv', HEADER, ROWS, '```'), ['title_rows', 'footer_rows']],
  ])('%s', async (_, text, codes) => {
    const { cells, said } = await read(text);
    expect(cells).toEqual(CLEAN);
    expect(Object.keys(said)).toEqual(codes);
  });

  it('screens rows in the middle of a long file as it does at its ends', async () => {
    const many = times(4000, ROWS);
    const { table, cells, said } = await read(
      lines(HEADER, many, ',,', HEADER, '# note', '9, cork', many, 'Total,,1'),
    );
    expect(table.rowCount).toBe(32_001);
    expect([cells.weight[16_000], cells.pad[16_000], cells.force[16_000]]).toEqual([9, 'cork', null]);
    expect(table.columns[1].levels).toEqual(['cork', 'foam', 'rubber', 'steel']);
    expect(said.blank_rows).toContain('row 16002');
    expect(said.short_rows).toContain('row 16005');
  });
});

describe('the header', () => {
  it.each([
    ['numbers', lines(ROWS), 4],
    ['words that come again', lines('a,x', 'b,x', 'a,y'), 3],
    ['a missing value first', lines('?,foam,1', ROWS), 5],
  ])('is absent from a file of %s', async (_, text, rowCount) => {
    const { table, said } = await read(text);
    expect([table.rowCount, table.columns[0].name]).toEqual([rowCount, 'column_1']);
    expect(said.no_header).toContain('header=1');
  });

  it.each([
    ['years', lines('land,2019,2020', 'a,5,4', 'b,7,8')],
    ['positions', lines('0,1,2', '5,4,9', '7,8,1')],
  ])('may consist of %s', async (_, text) => {
    const { table, said } = await read(text);
    expect(table.rowCount).toBe(2);
    expect(said.numbers_in_header).toContain('header=0');
  });

  it.each([
    ['pandas', ',x\n0,5\n1,6\n'],
    ['R', '"x","y"\n"0",5,1\n"1",6,1\n'],
  ])('leaves the index of %s unnamed', async (_, text) => {
    expect((await read(text)).cells).toMatchObject({ unnamed_1: [0, 1], x: [5, 6] });
  });

  it('follows the options', async () => {
    expect((await read(lines(HEADER, ROWS), { header: 2, footer: 1 })).cells['0.5']).toEqual([1.25, 2]);
    expect((await read(lines(HEADER, ROWS), { header: 0 })).table.rowCount).toBe(5);
    expect((await read(lines(HEADER, ROWS, 'Total,,56'), { footer: 0 })).table.rowCount).toBe(5);
    await expect(read(lines(HEADER, ROWS), { header: 9 })).rejects.toMatchObject(refusal('5 rows'));
  });

  it('may name a column after anything, but only once', async () => {
    const { table } = await read('__proto__,constructor\n1,2\n');
    expect(table.columns.map(({ name }) => name)).toEqual(['__proto__', 'constructor']);
    await expect(read('speed,mass,speed \n1,2,3\n')).rejects.toMatchObject(refusal('"speed"'));
  });
});

describe('the last rows', () => {
  it('stay when they are only sparse', async () => {
    expect((await read(lines(HEADER, ROWS, ',cork,', '3,,'))).table.rowCount).toBe(6);
  });

  it('stay when they hold prose, as the others do', async () => {
    const text = lines('review,stars', 'it broke on the first day,1', 'fine,4', 'I have not tried it yet,');
    expect((await read(text)).table.rowCount).toBe(3);
  });

  it('stay when "Total" is one of the categories', async () => {
    expect((await read(lines('sex,n', 'F,1', 'Total,3', 'F,2', 'Total,5'))).table.rowCount).toBe(4);
  });
});

it('points out values that spill into a trailing empty column', async () => {
  const { findings } = await read(`${each((line) => `${line},`)}3,foam, soft,9,\n`);
  expect(findings[0]).toMatchObject({ code: 'unnamed_column', column: 'unnamed_4' });
});

it('refuses a row with too many cells, which would shift its values', async () => {
  const text = lines(HEADER, ROWS, '3,foam, soft,9', ROWS);
  await expect(read(text)).rejects.toMatchObject(refusal('Row 6 .* 4 cells'));
  await expect(read(lines(HEADER, '3,foam, soft,9'))).rejects.toMatchObject(refusal('Row 2'));
});
