import { bindInputs } from '../../model/inputs.js';
import { predict } from '../../model/predict.js';
import { Random } from '../../table/random.js';
import { mean } from '../testing/made-up-problem.js';
import { profiled, salesCells, times } from '../testing/tables.js';
import { tuneTable } from '../tune-table.js';

async function tune(cells, request, search = {}): Promise<any> {
  const tuned = await tuneTable(profiled(cells), {
    reports: [],
    cv: { folds: 3 },
    ...request,
    search: { maxTrials: 6, ...search },
  });
  expect(tuned.trials.flatMap(({ error }) => error ?? [])).toEqual([]);
  expect([tuned.state.phase, tuned.state.withoutBlend]).toEqual(['succeeded', undefined]);
  return tuned;
}

const predictions = (model, cells) => [...predict(model, bindInputs(model.inputs, profiled(cells).table))];
const nodesOf = ({ members }) =>
  members.reduce((sum, { member }) => sum + (member.trees?.feature.length ?? 0), 0);
const sales = salesCells(150);
const rows = (make) => ({ ...sales, extra: times(150, make) });

test('it finds a ratio, and tunes a threshold for F1', async () => {
  const random = new Random(0);
  const grasps = (count) => {
    const [grip, load] = times(2, () => times(count, () => 1 + 29 * random.uniform()));
    return { grip, load, slips: load.map((value, row) => Number(value / grip[row] > 0.62)) };
  };
  const { model } = await tune(grasps(200), { target: 'slips', metric: 'f1' }, { maxTrials: 13 });
  const fresh = grasps(1000);
  const chances = predictions(model, fresh);
  expect(
    mean(fresh.slips.map((slips, row) => Number(Number(chances[2 * row + 1] > model.threshold) === slips))),
  ).toBeGreaterThan(0.98);
});

test('without an ensemble there is one member, within maxNodes', async () => {
  const { model } = await tune(sales, { target: 'amount' }, { ensemble: false, maxNodes: 300 });
  expect([model.members.length, nodesOf(model) <= 300]).toEqual([1, true]);
});

test.each([
  ['groups', rows((row) => row % 9), { cv: { folds: 3, groupColumn: 'extra' } }],
  ['time', rows((row) => new Date(2e12 + row * 864e5)), { cv: { folds: 3, timeColumn: 'extra' } }],
  ['a date', rows((row) => new Date(2e12 + row * 4e7)), {}],
  ['weights, some 0', rows((row) => row % 3), { weightColumn: 'extra' }],
  ['exposure', rows(() => 2), { exposureColumn: 'extra' }],
  ['a median', sales, { metric: 'mae' }],
])('with %s it beats the constant guess on new rows', async (_, cells: any, request) => {
  const { model } = await tune(cells, { target: 'amount', ...request });
  const fresh = { ...cells, ...salesCells(150, 2) };
  expect(
    Math.sqrt(mean(predictions(model, fresh).map((value, row) => (value - fresh.amount[row]) ** 2))),
  ).toBeLessThan(1.6);
});

test.each([
  ['six rows', { x: [1, 2, 3, 4, 5, 6], y: ['a', 'a', 'a', 'b', 'b', 'b'] }],
  [
    'columns that say nothing',
    { x: times(40, () => 1), z: times(40, (row) => (row > 0 ? null : 'k')), y: times(40, (row) => row % 7) },
  ],
  ['a class of one row', { x: sales.x, y: sales.shop.with(0, 'west') }],
])('%s still give a model', async (_, cells) => {
  const { model, state } = await tune(cells, { target: 'y', reports: ['estimate'] }, { maxTrials: 11 });
  expect([...predictions(model, cells), state.estimate.low, state.estimate.high].every(Number.isFinite)).toBe(
    true,
  );
});
