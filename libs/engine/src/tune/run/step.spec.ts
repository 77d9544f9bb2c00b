import { planJob } from '../request/plan-job.js';
import { codes, profiled, salesCells, times } from '../testing/tables.js';
import { Run } from './run.js';
import { initialState } from './state.js';
import { step } from './step.js';

const sales = profiled(salesCells(2000));

/** A job whose tasks end as the test says, on a clock that the test turns. */
class Bench {
  state: any;
  trials: any[] = [];
  tasks = new Map<string, any>();
  elapsed = 0;
  plan: any;
  run!: Run;

  constructor(params, request = {}) {
    const models = [{ algorithm: 'boosting', params: { n_estimators: 50_000, ...params } }];
    this.plan = planJob(
      { target: 'amount', reports: [], cv: { folds: 2 }, models, ...request },
      { ...sales, memoryBytes: Infinity },
    );
    this.state = initialState(this.plan.trials);
    this.step();
  }

  step(...events) {
    this.run = new Run(this.plan, this.state, this.trials, this.tasks, { elapsed: this.elapsed, cores: 2 });
    step(this.run, events);
  }

  open(kind) {
    return [...this.tasks.values()].filter(({ work }) => work.kind === kind);
  }

  end({ key }, outcome) {
    this.step({ type: 'outcome', key, outcome });
  }

  /** Trial n scores `scores[n]` on each fold. */
  score(task, scores, nodes = 9) {
    const result = task.work.fits.flatMap(({ folds, trials }) =>
      folds.flatMap((fold) =>
        trials.map(({ trial }) => ({
          trial,
          fold,
          result: { score: scores[trial], seconds: 0.5, nodes, rounds: 3 },
        })),
      ),
    );
    this.end(task, { result });
  }

  scoreAll(scores) {
    while (this.open('folds').length > 0) this.score(this.open('folds')[0], scores);
  }

  fitModel() {
    this.end(this.open('model')[0], {
      result: { nodes: 9, parts: 1, testScore: null, interrupted: false, stored: 'bytes' },
    });
  }
}

it('queues a bounded window of a large grid, longest fits first', () => {
  const job = new Bench({
    max_leaf_nodes: times(40, (at) => at + 2),
    min_samples_leaf: times(100, (at) => at + 1),
  });
  expect([job.state.trialsTotal, job.trials.length, job.tasks.size]).toEqual([4000, 1024, 6]);
  const guesses = job.open('folds').map(({ work }) => job.trials[work.fits[0].group].guess);
  expect(guesses[0]).toBe(Math.max(...job.trials.map(({ guess }) => guess)));
});

it('fits a single candidate on all rows alongside its folds, and first', () => {
  const job = new Bench({});
  expect([...job.tasks.values()].map(({ work }) => work.kind)).toEqual(['model', 'folds', 'folds']);
  job.fitModel();
  expect(job.run.deliveries).toEqual([{ kind: 'staged', stored: 'bytes' }]);
  job.scoreAll([1]);
  expect(job.state.phase).toBe('succeeded');
  expect(job.run.deliveries).toMatchObject([{ kind: 'best-model', stored: 'bytes' }]);
});

it('starts on the likely winner once every trial has a score, and throws it away if it loses', () => {
  const job = new Bench({ learning_rate: [0.1, 0.2] });
  job.score(job.open('folds')[0], [2, 3]);
  expect(job.open('model')).toEqual([]);
  job.score(job.open('folds')[0], [2, 3]);
  expect(job.trials.map(({ folds }) => folds.filter(Boolean).length)).toEqual([1, 1]);
  expect(job.open('model')[0].work.recipe.parts[0].trial).toBe(0);
  job.fitModel();
  job.score(job.open('folds')[0], [5, 1]);
  job.score(job.open('folds')[0], [5, 1]);
  expect(job.run.deliveries).toEqual([{ kind: 'unstaged', stored: 'bytes' }]);
  expect(job.open('model')[0].work.recipe.parts[0].trial).toBe(1);
});

it.each([
  [9, 0],
  [5e6, 1],
])('counts the time to store %d nodes when it decides how early to start', (nodes, started) => {
  const job = new Bench({ learning_rate: [0.1, 0.2] }, { cv: { folds: 4 } });
  for (let fits = 0; fits < 2; fits++) job.score(job.open('folds')[0], [2, 3], nodes);
  expect(job.open('model')).toHaveLength(started);
});

it('counts a task once, however often it ends', () => {
  const job = new Bench({});
  const [task] = job.open('folds');
  job.score(task, [1]);
  job.score(task, [7]);
  expect(job.trials[0].folds).toEqual([expect.objectContaining({ score: 1 }), null]);
});

it('goes on without a trial that fails on a fold or on all rows', () => {
  const job = new Bench({ learning_rate: [0.1, 0.2, 0.3] });
  job.end(job.open('folds')[0], { error: 'Out of luck.' });
  expect(job.open('folds')).toHaveLength(4);
  job.scoreAll([0, 1, 2]);
  job.end(job.open('model')[0], { error: 'Too big.' });
  job.fitModel();
  expect(job.trials.map(({ error }) => error)).toEqual([
    'Out of luck.',
    expect.stringContaining('Too big.'),
    undefined,
  ]);
  expect([job.state.phase, job.state.choice.trial]).toEqual(['succeeded', 2]);
});

it('gives a job up once its first tasks have all killed their workers', () => {
  const job = new Bench({ learning_rate: times(50, (at) => (at + 1) / 100) });
  for (let lost = 0; lost < 3; lost++)
    job.end(job.open('folds')[0], { error: 'It died.', killedWorkers: true });
  expect([job.state.phase, job.state.error, job.tasks.size]).toEqual([
    'failed',
    expect.stringContaining('It died.'),
    0,
  ]);
});

describe('under a time limit', () => {
  const limited = (request = {}) =>
    new Bench({ learning_rate: [0.1, 0.2, 0.3] }, { search: { timeLimitSeconds: 20 }, ...request });

  it('leaves time for the final fit, and ranks only trials with all their folds', () => {
    const job = limited();
    for (let fits = 0; fits < 3; fits++) job.score(job.open('folds')[0], [5, 1]);
    // A fold took half a second on half the rows.
    expect(job.run.wakeAt).toBeLessThan(19);
    job.elapsed = job.run.wakeAt!;
    job.step();
    expect(job.trials.map(({ status }) => status)).toEqual(['succeeded', 'cancelled', 'cancelled']);
    expect([job.run.hasDropped, job.state.choice.trial, codes(job.state.findings)]).toEqual([
      true,
      0,
      ['time_limit_reached'],
    ]);
    expect(job.open('model')[0].stopAt).toBeLessThan(1.05 * 20);
  });

  it('falls back on the constant guess, and says so', () => {
    const job = limited();
    job.elapsed = 20;
    job.step();
    job.scoreAll([1, 1, 1, 9]);
    job.fitModel();
    expect([job.state.phase, job.state.choice.recipe.parts[0].candidate.algorithm]).toEqual([
      'succeeded',
      'constant',
    ]);
    expect(codes(job.state.findings)).toContain('no_trial_in_time');
  });

  it('ends in time without the reports that are late', () => {
    const job = limited({ reports: ['importance'] });
    job.scoreAll([1, 2, 3]);
    job.fitModel();
    expect(job.state.phase).toBe('report');
    job.elapsed = job.run.wakeAt!;
    job.step();
    expect(job.elapsed).toBeLessThan(1.05 * 20 + 1);
    expect([job.state.phase, job.tasks.size, codes(job.state.findings)]).toEqual([
      'succeeded',
      0,
      expect.arrayContaining(['reports_postponed']),
    ]);
  });
});
