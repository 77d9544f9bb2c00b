import { planJob } from '../request/plan-job.js';
import { codes, profiled, salesCells, times } from '../testing/tables.js';
import { prepare } from './build-problem.js';
import { joinTables } from './join-tables.js';
import { shareProblem, unshareProblem } from './shared-problem.js';

function prepared(cells, request, testCells?) {
  const [data, test] = [profiled(cells), testCells && profiled(testCells)];
  const plan = planJob({ target: 'amount', ...request }, { ...data, test, memoryBytes: Infinity });
  const source = joinTables(data.table, test?.table);
  return { ...prepare(source, plan.request), plan, refit: prepare(source, plan.request, 'refit').problem };
}

const sales = salesCells(100);
const day = (row) => new Date(Date.UTC(2024, 0, 1 + row));

it('leaves out rows without a target or a weight, and counts them', () => {
  const cells = {
    ...sales,
    amount: sales.amount.map((value, row) => (row < 7 ? null : value)),
    w: times(100, (row) => (row === 50 ? 0 : 2)),
  };
  const { problem, plan } = prepared(cells, { weightColumn: 'w' });
  expect([...problem.sourceRows]).toEqual(times(100, (row) => row).filter((row) => row >= 7 && row !== 50));
  expect(problem.data.features.columns[0].values[0]).toBe(sales.x[7]);
  expect(plan.findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^7 rows/),
    expect.stringMatching(/^1 row was/),
  ]);
});

it('keeps a class that is too rare for every fold, and names it', () => {
  const { problem, plan } = prepared(
    { x: sales.x, y: times(100, (row) => (row ? ['a', 'b'][row % 2] : 'odd')) },
    { target: 'y' },
  );
  expect(problem.blank.classes).toEqual(['a', 'b', 'odd']);
  expect(plan.findings).toEqual([
    expect.objectContaining({ code: 'rare_class', message: expect.stringContaining('"odd" (1)') }),
  ]);
});

it('adds the parts of a date that vary', () => {
  const { problem } = prepared({ when: times(100, day), amount: sales.amount }, {});
  expect(problem.data.featureNames).toEqual([
    'when',
    'month(when)',
    'day(when)',
    'dayOfYear(when)',
    'weekday(when)',
  ]);
});

it('sets whole groups aside for the test', () => {
  const { problem, test } = prepared(
    { ...sales, who: times(100, (row) => row % 10) },
    { cv: { groupColumn: 'who' }, test: { fraction: 0.2 } },
  );
  expect(test!.inputs.rowCount).toBe(20);
  expect(new Set(problem.sourceRows.map((row) => row % 10)).size).toBe(8);
});

it('sets the latest rows aside for the test, after the gap', () => {
  const cv = { timeColumn: 'when', gap: 3 * 86_400 };
  const { problem, test, refit } = prepared(
    { ...sales, when: times(100, (row) => day(99 - row)) },
    { cv, test: { fraction: 0.2 } },
  );
  expect([...test!.target.values]).toEqual(sales.amount.slice(0, 20));
  expect([...problem.sourceRows]).toEqual(times(77, (row) => row + 23));
  expect(refit.data.features.rowCount).toBe(100);
});

it('learns no group and no category from a test dataset', () => {
  const testCells = { x: [0, 1], noise: [0, 0], shop: ['west', 'south'], amount: [1, 2], who: [3, 77] };
  const request = { cv: { groupColumn: 'who' }, test: { datasetId: 'other' } };
  const { problem, test, plan, refit } = prepared(
    { ...sales, who: times(100, (row) => row % 10) },
    request,
    testCells,
  );
  expect(problem.sourceRows.filter((row) => row % 10 === 3 || row >= 100)).toHaveLength(0);
  expect(codes(plan.findings)).toEqual(['rows_near_test']);
  expect(problem.blank.inputs[2].levels).toEqual(['east', 'north', 'south']);
  expect([...test!.inputs.columns[2].values]).toEqual([NaN, 2]);
  expect(refit.blank.inputs[2].levels).toContain('west');
});

it('shares a problem with one copy of each column', () => {
  const { problem } = prepared(sales, {});
  const shared = unshareProblem(shareProblem({ problem }, 'key')).problem;
  expect(shared.data.features.columns[0]).toBe(shared.inputs.columns[0]);
  expect(shared.inputs.columns[0].values.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect([...shared.folds[1].test]).toEqual([...problem.folds[1].test]);
  expect(shared.blank).toEqual(problem.blank);
});
