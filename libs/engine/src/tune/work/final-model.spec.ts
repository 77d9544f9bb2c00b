import { prepare } from '../prepare/build-problem.js';
import { joinTables } from '../prepare/join-tables.js';
import { planJob } from '../request/plan-job.js';
import { profiled, salesCells } from '../testing/tables.js';
import { finalModel } from './final-model.js';

it('leaves out the part of a blend that the clock cuts off, and gives its weight to the others', async () => {
  const data = profiled(salesCells());
  const plan = planJob({ target: 'amount' }, { ...data, memoryBytes: Infinity });
  let polls = 0;
  const bench: any = {
    ...prepare(joinTables(data.table), plan.request),
    plan,
    shouldStop: () => ++polls > 100,
    storeModel: async (model) => model,
  };
  const part = (trial, n_estimators, weight) => ({
    trial,
    weight,
    candidate: { algorithm: 'boosting', params: { n_estimators } },
  });
  const result: any = await finalModel(bench, {
    parts: [part(0, 5, 0.6), part(1, 5, 0.2), part(2, 5000, 0.2)],
  });
  expect(result).toMatchObject({ parts: 2, interrupted: true });
  expect(result.stored.members.map(({ weight }) => weight)).toEqual([
    expect.closeTo(0.75),
    expect.closeTo(0.25),
  ]);
});
