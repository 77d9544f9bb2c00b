import { learnerNamed } from '../../learn/learners.js';
import { times } from '../../learn/testing/fit.js';
import { Random } from '../../table/random.js';
import { STRATEGY_NAMES } from '../request/tuning.js';
import { mean } from '../testing/made-up-problem.js';
import { strategyFor } from './strategies.js';

const shape = {
  task: 'regression',
  hasExposure: false,
  hasTimes: false,
  rows: 5000,
  trainRows: 4000,
  folds: 5,
  classCount: 0,
  metric: { name: 'rmse' },
  targetMin: 0,
  columns: times(6, () => ({ type: 'number', distinct: 100 })),
};
const LISTS = [
  {
    algorithm: 'boosting',
    domains: {
      learning_rate: { values: [0.01, 0.03, 0.1, 0.3] },
      max_leaf_nodes: { values: [4, 16, 64] },
      splitter: { values: ['best', 'random'] },
    },
  },
  { algorithm: 'tree', domains: { max_leaf_nodes: { values: [4, 16, null] } } },
];
const RANGES = [
  {
    algorithm: 'boosting',
    domains: {
      learning_rate: { min: 0.001, max: 1, log: true, integer: false },
      max_leaf_nodes: { min: 2, max: 500, log: true, integer: true },
      splitter: { values: ['best', 'random'] },
    },
  },
];

/** Least at a rate of 0.03, 16 leaves and random splits. */
function lossOf({ params: { learning_rate = 1, max_leaf_nodes, splitter } }) {
  return (
    1 +
    Math.log(learning_rate / 0.03) ** 2 +
    Math.log((max_leaf_nodes ?? 99) / 16) ** 2 +
    Number(splitter !== 'random')
  );
}

/** Runs a search to its end, with up to `workers` trials at once that finish in random order. */
function search(strategy, { workers = 1, fails = () => false, ...setup }: any = {}) {
  const spaces = strategy === 'auto' ? [] : strategy === 'grid' ? LISTS : RANGES;
  const complete = { strategy, spaces, shape, seed: 0, ensemble: true, maxTrials: 40, ...setup };
  const random = new Random(workers);
  const trials: any[] = [];
  for (;;) {
    const running = () => [...trials.keys()].filter((index) => trials[index].status === 'running');
    const room = workers - running().length;
    // A fresh strategy and stored trials at every step, as after a crash.
    const proposed = strategyFor(complete).propose({ trials: JSON.parse(JSON.stringify(trials)), room });
    expect(proposed.length).toBeLessThanOrEqual(room);
    trials.push(...proposed.map((candidate) => ({ candidate, status: 'running' })));
    if (running().length === 0) return { trials, total: strategyFor(complete).total };
    const index = random.shuffle(running())[0];
    const { candidate } = trials[index];
    trials[index] = fails(index)
      ? { candidate, status: 'failed' }
      : {
          candidate,
          status: 'succeeded',
          loss: lossOf(candidate),
          fitSeconds: random.uniform(),
          nodes: 100,
          rounds: 10,
        };
  }
}

const candidatesOf = ({ trials }) => trials.map(({ candidate }) => JSON.stringify(candidate));
const isFull = ({ candidate }) => candidate.rowShare === undefined && candidate.foldCount === undefined;
const bestLoss = ({ trials }) => Math.min(...trials.filter(isFull).map(({ loss }) => loss));

describe.each(STRATEGY_NAMES)('%s', (name) => {
  const alone = search(name);

  test('proposes the same on any number of workers', () => {
    for (const workers of [3, 16])
      expect(candidatesOf(search(name, { workers }))).toEqual(candidatesOf(alone));
  });

  test('ends within its trials, as many as it said, and repeats none', () => {
    expect(alone.trials.length).toBeLessThanOrEqual(40);
    expect(alone.trials).toHaveLength(alone.total ?? alone.trials.length);
    expect(new Set(candidatesOf(alone)).size).toBe(alone.trials.length);
  });

  test('proposes only valid settings, and comes near the best', () => {
    for (const { candidate } of alone.trials) {
      const { params } = learnerNamed(candidate.algorithm);
      for (const [param, value] of Object.entries(candidate.params)) params[param].schema.parse(value);
    }
    expect(bestLoss(alone)).toBeLessThan(2.5);
  });

  test('goes on past failures', () => {
    const { trials } = search(name, { workers: 2, fails: (index) => index % 3 === 1 });
    expect(trials.filter((trial) => isFull(trial) && trial.status === 'succeeded').length).toBeGreaterThan(0);
  });

  if (name !== 'grid') {
    test.each([1, 2, 3, 5])('has a full trial among %d', (maxTrials) => {
      const { trials } = search(name, { maxTrials });
      expect([trials.length <= maxTrials, trials.some(isFull)]).toEqual([true, true]);
    });
  }
});

test.each(['random', 'halving', 'bayes'])('%s uses up a small space', (name) => {
  const { trials } = search(name, { spaces: LISTS, maxTrials: 200 });
  expect(
    new Set(trials.map(({ candidate }) => JSON.stringify([candidate.algorithm, candidate.params]))).size,
  ).toBe(27);
});

test('halving gives ever more rows to ever fewer, and under a time limit starts with a full trial', () => {
  const { trials } = search('halving');
  const count = (share) => trials.filter(({ candidate }) => (candidate.rowShare ?? 1) === share).length;
  expect([1 / 27, 1 / 9, 1 / 3, 1].map(count)).toEqual([27, 9, 3, 1]);
  expect(trials.at(-1).loss).toBe(Math.min(...trials.map(({ loss }) => loss)));
  expect(isFull(search('halving', { timeLimitSeconds: 10 }).trials[0])).toBe(true);
});

test('bayes comes nearer the best than random does', () => {
  const [bayes, random] = ['bayes', 'random'].map((name) =>
    mean(times(10, (seed) => bestLoss(search(name, { seed, maxTrials: 60 })) - 1)),
  );
  expect(bayes).toBeLessThan(random / 2);
});
