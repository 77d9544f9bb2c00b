import { read, readColumn, refusal, times } from '../testing/files.js';
import { describeColumn } from './describe-column.js';

const measures = Array.from({ length: 40 }, (_, n) => `${n}.25`);

describe('numbers', () => {
  it.each([
    [
      ['1,234.5', '12,345,678', '1,234'],
      [1234.5, 12345678, 1234],
    ],
    [
      ['1.234,5', '12,5', '1.234', '20,992'],
      [1234.5, 12.5, 1234, 20.992],
    ],
    [
      ['1\u00a0234,5', "1'234", '1,23,456'],
      [1234.5, 1234, 123456],
    ],
    [
      ['$5', '-$1,200.50', '($3)', '7 €', 'R$ 2'],
      [5, -1200.5, -3, 7, 2],
    ],
    [
      ['45%', '2.5 %', '−3', '4-', '+6', '.5', '１２'],
      [45, 2.5, -3, -4, 6, 0.5, 12],
    ],
    [
      ['1e3', '2.5E-03', '-0', '007.50'],
      [1000, 0.0025, 0, 7.5],
    ],
    [
      ['1', '', 'NA', 'n/a', 'NaN', 'null', 'None', '?', '-', '#DIV/0!'],
      [1, ...times(9, [null])],
    ],
    [
      ['1700000000001', '9007199254740991', '20180130.5'],
      [1700000000001, 9007199254740991, 20180130.5],
    ],
  ])('reads %j', async (cells, values) => {
    const { x, said } = await readColumn(cells);
    expect(x).toEqual(values);
    expect(said).toEqual({});
  });

  it('says when a mark could be read two ways, and follows the option', async () => {
    const guessed = await readColumn(['1,234', '5']);
    expect(guessed.x).toEqual([1234, 5]);
    expect(guessed.said.ambiguous_decimal).toContain('decimal=,');
    const told = await readColumn(['1,234', '5'], { decimal: ',' });
    expect([told.x, told.said]).toEqual([[1.234, 5], {}]);
  });

  it('takes the decimal mark from other columns where its own cells leave it open', async () => {
    const { cells, readAs } = await read('a;b;c\n1,234;2,5;1.234\n5,678;3;5.678\n');
    expect([cells.a, cells.c, readAs.decimal]).toEqual([[1.234, 5.678], [1234, 5678], ',']);
  });

  it('counts infinity as missing', async () => {
    const { x, said } = await readColumn(['1', 'inf', '-Infinity', '1.5e999']);
    expect(x).toEqual([1, null, null, null]);
    expect(said.infinity).toContain('3 cells');
  });

  it('names a stray word and its row', async () => {
    const { x, said } = await readColumn([...measures, '12.5O']);
    expect(x.at(-1)).toBeNull();
    expect(said.stray_value).toContain('"12.5O" in data row 41');
  });

  it('takes one word that comes again and again for missing', async () => {
    expect((await readColumn([...measures, ...times(15, ['unknown'])])).type).toBe('number');
  });

  it('drops a unit that every value has', async () => {
    const { x, said } = await readColumn(['12 kg', '3.5 kg', 'NA']);
    expect([x, Object.keys(said)]).toEqual([[12, 3.5, null], ['unit_dropped']]);
    expect((await readColumn(['12 kg', '3 lb'])).type).toBe('category');
  });

  it("takes the user's own marks for missing", async () => {
    expect((await readColumn(['1', '-999', '-999.0', 'lost'], { missing: ['-999', 'lost'] })).x).toEqual([
      1,
      null,
      null,
      null,
    ]);
  });
});

describe('categories', () => {
  it.each([
    ['leading zeros', ['01569', '1569', '90210'], 'digits_kept'],
    ['more digits than a number holds', ['9007199254740993', '9007199254740992'], 'digits_kept'],
    ['a scale with a word in it', times(30, ['0', '1', '2', '0', '1', '2', '3+']), 'mixed_values'],
    [
      'numbers among words',
      ['1.10', '1.1', '2,50', '-0.0', '12E3', 'beta', 'rc', 'dev', 'old', 'new', 'x'],
      undefined,
    ],
    ['words that only look missing', ['NA', 'EU', 'None'], 'missing_word_kept'],
    ['letters whose case is the meaning', times(20, ['a', 'A', 'y', 'Y']), 'case_kept'],
    ['genotypes', times(20, ['AA', 'Aa', 'aa']), 'case_kept'],
  ])('keeps %s as written', async (_, cells, code) => {
    const { x, said } = await readColumn(cells);
    expect(x).toEqual(cells);
    expect(Object.keys(said)[0]).toBe(code);
  });

  it('makes no new label of padding', async () => {
    expect((await readColumn(['a b', ' a b ', 'a\u00a0b', 'a b\0'])).table.columns[1].levels).toEqual([
      'a b',
    ]);
  });

  it('joins a stray case to the usual spelling, unless told not to', async () => {
    const cells = ['yes', 'Yes', 'yes', 'NO', 'no', 'no'];
    const { x, said } = await readColumn(cells);
    expect(x).toEqual(['yes', 'yes', 'yes', 'no', 'no', 'no']);
    expect(said.case_joined).toContain('keepCase=x');
    expect((await readColumn(cells, { keepCase: ['x'] })).x).toEqual(cells);
  });

  it('joins what an editor has retyped', async () => {
    const { table } = await readColumn(["won't", 'won’t', "won't.", "won't"]);
    expect(table.columns[1].levels).toEqual(["won't"]);
  });

  it('reads booleans in any case, with gaps', async () => {
    expect((await readColumn(['TRUE', 'true', 'TRUE', 'False', 'NA'])).x).toEqual([
      'TRUE',
      'TRUE',
      'TRUE',
      'False',
      null,
    ]);
  });

  it('calls words that hardly repeat text', async () => {
    expect((await readColumn(Array.from({ length: 150 }, (_, n) => `note ${n} of many`))).type).toBe('text');
  });
});

describe('dates', () => {
  const APRIL_3 = '2021-04-03T00:00:00Z';

  it.each([
    [
      [
        '2021-04-03',
        '2021/4/3',
        '3 Apr 2021',
        '03-APR-21',
        'April 3rd, 2021',
        'Sat, 03 Apr 2021 00:00:00 GMT',
      ],
    ],
    [
      [
        '2021-04-03 00:00',
        '2021-04-03T05:30:00+05:30',
        '2021-04-02T19:00:00.000-0500',
        '2021-04-03 12:00 AM',
      ],
    ],
  ])('reads %j', async (cells) => {
    expect((await readColumn(cells)).x).toEqual(cells.map(() => APRIL_3));
  });

  it.each([
    ['03/04/2021', '25/04/2021', 'dmy'],
    ['4/3/21', '4/25/21', 'mdy'],
    ['03.04.2021', '13.04.2021', 'dmy'],
  ])('reads %s by the order that %s shows', async (open, evident, dateFormat) => {
    const { x, readAs, said } = await readColumn([open, evident]);
    expect([x[0], readAs.dateFormat, said]).toEqual([APRIL_3, dateFormat, {}]);
  });

  it('says when day and month could be swapped, and follows the option', async () => {
    const cells = ['03/04/2021', '05/06/2021'];
    expect((await readColumn(cells)).said.ambiguous_date).toContain('dateFormat=dmy');
    for (const dateFormat of ['dmy', 'DD/MM/YYYY', '%d/%m/%Y %H:%M']) {
      const { x, said } = await readColumn(cells, { dateFormat });
      expect([x[0], said]).toEqual([APRIL_3, {}]);
    }
    await expect(readColumn(['25/04/2021'], { dateFormat: 'mdy' })).rejects.toMatchObject(
      refusal('dateFormat'),
    );
  });

  it('does not take versions or impossible days for dates', async () => {
    expect((await readColumn(['1.2.10', '1.3.11'])).type).toBe('category');
    expect((await readColumn(['2021-02-30', '2021-13-01'])).type).toBe('category');
  });

  it('points out numbers that may be dates', async () => {
    const { findings } = await read('date,sold_at,update,day,size\n20210403,44289,17,2021,44289\n');
    expect(findings).toMatchObject([
      { code: 'possible_dates', column: 'date' },
      { code: 'possible_dates', column: 'sold_at' },
    ]);
  });

  it('reads numbers as dates when told to', async () => {
    const { x } = await readColumn(['20210403', '44289', '1617408000', '1617408000000'], { datetime: ['x'] });
    expect(x).toEqual(times(4, [APRIL_3]));
  });
});

describe('types given as options', () => {
  it('override what the cells suggest', async () => {
    expect((await readColumn(['1.50', '2'], { categorical: ['x'] })).x).toEqual(['1.50', '2']);
    expect((await readColumn(['007', 'low', '9'], { numeric: ['x'] })).x).toEqual([7, null, 9]);
  });

  it('are refused where they cannot hold', async () => {
    await expect(readColumn(['low', 'high'], { numeric: ['x'] })).rejects.toMatchObject(refusal('"low"'));
    await expect(readColumn(['1'], { numeric: ['rows'] })).rejects.toMatchObject(refusal('mean "row"'));
    await expect(readColumn(['1'], { numeric: ['x'], datetime: ['x'] })).rejects.toMatchObject(
      refusal('two types'),
    );
  });
});

it('marks the columns that only name rows', async () => {
  const rows = Array.from({ length: 12 }, (_, n) =>
    [11 - n, 100 + n, `person ${n}`, n, n % 3, 500 + 7 * n].join(),
  );
  const { table } = await read([',customerId,name,year,store_id,paid', ...rows].join('\n'));
  const marked = table.columns.filter((column) => describeColumn(column, table.rowCount).identifier);
  expect(marked.map(({ name }) => name)).toEqual(['unnamed_1', 'customerId', 'name']);
});
