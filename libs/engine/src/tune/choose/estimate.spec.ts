import { times } from '../../learn/testing/fit.js';
import { Random } from '../../table/random.js';
import { leadersOf, madeUpProblem, mean } from '../testing/made-up-problem.js';
import { estimate } from './estimate.js';

const PLAIN = { ensemble: false, blends: false };

test.each([PLAIN, { ensemble: true, blends: true }])(
  'the best of many coin tosses is chance: %j',
  (options) => {
    const runs = times(5, (seed) => {
      const random = new Random(seed);
      const labels = times(150, (row) => row % 2);
      const problem = madeUpProblem([labels], labels, { classCount: 2, metric: 'accuracy' });
      const leaders = leadersOf(
        problem,
        times(30, () => times(150, () => 0.4 + 0.2 * random.uniform())),
      );
      const best = Math.max(...leaders.trials.map(({ foldScores }) => mean(foldScores)));
      return { best, ...estimate(problem, leaders, options) };
    });
    expect(mean(runs.map(({ best }) => best))).toBeGreaterThan(0.57);
    expect(Math.abs(mean(runs.map(({ score }) => score)) - 0.5)).toBeLessThan(0.035);
    for (const { low, high } of runs) expect([low < 0.5, high > 0.5]).toEqual([true, true]);
  },
);

test('a clear winner keeps its score, and copies of a row do not narrow the interval', () => {
  const random = new Random(0);
  const noise = times(100, () => random.normal());
  const groups = Int32Array.from(times(2500, (row) => row % 100));
  const targets = [...groups].map((group) => noise[group]);
  const [alone, grouped] = [{}, { groups }].map((basis) => {
    const problem = madeUpProblem([targets], targets, basis);
    const leaders = leadersOf(problem, [targets.map(() => 0), targets.map(() => 5)]);
    const { score, low, high } = estimate(problem, leaders, PLAIN);
    expect(score).toBe(mean(leaders.trials[0].foldScores));
    return high - low;
  });
  expect(grouped / alone).toBeGreaterThan(3);
});
