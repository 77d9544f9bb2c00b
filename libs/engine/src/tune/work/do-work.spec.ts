import { times } from '../../learn/testing/fit.js';
import { madeUpProblem } from '../testing/made-up-problem.js';
import { doWork } from './do-work.js';

test.each([
  [true, { result: [{ trial: 0, fold: 0, result: { rounds: expect.any(Number) } }] }],
  [false, { stopped: true }],
])('a fold that is stopped half way counts only if it is watched (%s)', async (watched, outcome) => {
  const x = times(200, (row) => row);
  let polls = 0;
  const bench: any = {
    problem: madeUpProblem([x], x),
    plan: { request: { search: {}, reports: [] } },
    shouldStop: () => ++polls > 20,
  };
  const candidate = { algorithm: 'boosting', params: { n_estimators: 1000 }, watched };
  const fits = [{ group: 0, folds: [0], trials: [{ trial: 0, candidate }] }];
  expect(await doWork(bench, { kind: 'folds', fits })).toMatchObject(outcome);
});
