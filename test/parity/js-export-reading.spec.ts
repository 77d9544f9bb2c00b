import { loadJs } from '#engine/export/testing/run-exports.js';
import type { Feature, Input, Model } from '#engine/model/model.js';
import { readRows } from '#ingest/prediction/read-rows.js';

const MISSING = -0.125;

/** Answers its one input as a number, or a category's code. */
function echo(input: Input): Model {
  const features: Feature[] = [{ kind: 'input', input: 0 }];
  const coefficients = Float64Array.from(input.levels?.keys() ?? [1]);
  const terms = [{ feature: 0, coefficients, center: 0, missing: Float64Array.of(MISSING) }];
  const base = Float64Array.of(0);
  const member = { kind: 'linear', algorithm: 'linear', link: 'identity', base, terms } as const;
  return {
    task: 'regression',
    target: 'y',
    classes: [],
    inputs: [input],
    features,
    members: [{ weight: 1, member }],
  };
}

const LEVELS = ['007', '5', 'A', 'Aa', 'None', 'Zürich', 'aA', 'true', 'y'];
const WORDS = [
  ' Zu\u0308rich ',
  'ZÜRICH',
  'a',
  'AA',
  'Aa',
  'Y',
  '5.0',
  5,
  7,
  '007',
  true,
  'TRUE',
  'none',
  '',
  'Bern',
];
const DATES = ['2021-04-03', '1969-12-31 23:59:59.25', '2021-04-03T12:30', '2021-04-03T01:02:03-05:30'];

const COLUMNS: [string, Omit<Input, 'name'>, read: unknown[], refused: unknown[]][] = [
  [
    'numbers',
    { type: 'number' },
    [1.5, '1.234', ' -2e3 ', '', 'N/A', null, '1,5', '($1,234.50)', '45%', 'inf'],
    ['1,234', 'tall', true],
  ],
  [
    'a marker for missing',
    { type: 'number', spelling: { missing: ['-999', 'lost'] } },
    [-999, '-999.0', 'lost'],
    [],
  ],
  [
    'decimal commas',
    { type: 'number', spelling: { decimal: ',' } },
    [1.234, '12', '1,5', '1,234', '1.234,5 €'],
    ['1.234'],
  ],
  [
    'grouped numbers with a unit',
    { type: 'number', spelling: { grouped: true, unit: 'kg' } },
    ['1,234', '12 kg', '1,234kg'],
    ['12 lb'],
  ],
  [
    'dates in an order',
    { type: 'datetime', spelling: { dateOrder: 'dmy' } },
    ['03/04/21', '3.4.2021 1:30 pm'],
    ['04/13/21'],
  ],
  ['categories', { type: 'category', levels: LEVELS }, WORDS, []],
  ['categories by case', { type: 'category', levels: [...LEVELS], spelling: { keepCase: true } }, WORDS, []],
  [
    'dates',
    { type: 'datetime' },
    [...DATES, new Date(1e12 + 1), 1.6e9, '?', 2021, '20210403', 44000.5, '3 Apr 2021', '25/04/2021'],
    ['03/04/2021', '2021-02-30', 1e18],
  ],
];

describe.each(COLUMNS)('the JavaScript export reads %s', (_title, column, read, refused) => {
  const input = { name: 'x', ...column };

  it('as the service does, and refuses what that refuses', async () => {
    const predict = await loadJs(echo(input));
    const served = read.map(
      (x) => readRows(JSON.parse(JSON.stringify([{ x }])), [input]).columns[0].values[0],
    );
    expect(read.map((x) => predict({ x }).prediction)).toEqual(
      served.map((x) => (Number.isNaN(x) ? MISSING : x)),
    );
    for (const x of refused) {
      expect(() => readRows([{ x }], [input])).toThrow('"x"');
      expect(() => predict({ x })).toThrow(/in column "x"/);
    }
  });
});
