import { times } from '../../learn/testing/fit.js';
import { Random } from '../../table/random.js';
import { ALL_ROWS, fitCandidate, fitCandidates } from '../fit-candidates.js';
import { madeUpProblem } from '../testing/made-up-problem.js';

const random = new Random(0);
const x = times(400, () => random.normal());
const targets = x.map((value) => value + random.normal());
const problem = madeUpProblem([x], targets);
const heldOut = problem.folds[0].test;
const WATCHED = {
  algorithm: 'boosting',
  params: { n_estimators: 5000, min_samples_leaf: 2, max_leaf_nodes: 8 },
  watched: true,
};
const run = (changes = {}, on = problem, request = {}) =>
  fitCandidate(on, { ...WATCHED, ...changes }, { fold: 0, heldOut, ...request });

test.each([
  ['a fold', problem, 0],
  ['a time-ordered fold', madeUpProblem([x], targets, { times: Float64Array.from(x.keys()) }), 4],
  ['all rows', problem, ALL_ROWS],
])('on %s it stops before it fits the noise', (_, on, fold) => {
  const { rounds, interrupted } = run({}, on, { fold, heldOut: undefined });
  expect([rounds > 5, rounds < 80, interrupted]).toEqual([true, true, false]);
});

test("a row's own target moves the stopping point, but never its own prediction", () => {
  const before = run();
  const after = times(12, (at) =>
    run({}, madeUpProblem([x], targets.with(heldOut[at], -500 * Math.sign(x[heldOut[at]])))),
  );
  after.forEach(({ predictions }, at) => expect(predictions[at]).toBe(before.predictions[at]));
  expect(after.some(({ rounds }) => rounds !== before.rounds)).toBe(true);
});

test('it keeps to its fewest rounds, its most nodes and its time', () => {
  expect(run({ fewestRounds: 200 }).rounds).toBeGreaterThan(170);
  expect(run({ mostNodes: 100 }).nodes).toBeLessThanOrEqual(100);
  expect(run({ secondsPerFold: 0 })).toMatchObject({ rounds: 1, interrupted: false });
  expect(run({}, problem, { shouldStop: () => true }).interrupted).toBe(true);
});

test('a trial that is not watched fails when it outruns its time, but its refit does not', () => {
  const late = { algorithm: 'linear', params: {}, secondsPerFold: 0 };
  expect(() => fitCandidates(problem, { candidates: [late], fold: 0 }, () => {})).toThrow('time limit');
  expect(fitCandidate(problem, late, { fold: 0 }).interrupted).toBe(false);
});
