import { toBinary } from '../model/format/binary.js';
import { Random } from '../table/random.js';
import { foldScoresOf } from './run/trial-record.js';
import { codes, profiled, salesCells, times, tree } from './testing/tables.js';
import { tuneTable } from './tune-table.js';
import { thinned } from './work/pruning-report.js';

const cells = salesCells();
const sales = profiled(cells);
const tune = (request, options?, data = sales): Promise<any> =>
  tuneTable(data, { target: 'amount', reports: [], ...request }, options);
const nodesOf = ({ members }) => members[0].member.trees.feature.length;
const paramsOf = ({ state }) => state.choice.recipe.parts[0].candidate.params;
const mixed = [
  { algorithm: 'forest', params: { n_estimators: [5, 10], min_samples_leaf: [3, 9] } },
  {
    algorithm: 'boosting',
    params: { n_estimators: [10, 30], subsample: 0.7, early_stopping: [false, true] },
  },
];

it.each([
  ['a grid', { models: mixed, reports: ['estimate'] }],
  ['an ensemble', { models: mixed, search: { ensemble: true } }],
  ['halving', { models: mixed, search: { strategy: 'halving' } }],
  [
    'bayes',
    {
      models: tree({ ccp_alpha: { min: 0.001, max: 1, log: true } }),
      search: { strategy: 'bayes', maxTrials: 20 },
    },
  ],
])('%s ends alike in whichever order its tasks do', async (_, request) => {
  const random = new Random(5);
  const [inOrder, shuffled] = [
    await tune(request),
    await tune(request, { pick: (open) => open[random.below(open.length)] }),
  ];
  const scores = ({ trials }) => trials.map((trial) => [trial.candidate, foldScoresOf(trial)]);
  expect(inOrder.state.phase).toBe('succeeded');
  expect(scores(shuffled)).toEqual(scores(inOrder));
  expect(shuffled.state.estimate).toEqual(inOrder.state.estimate);
  expect(Buffer.compare(toBinary(shuffled.model), toBinary(inOrder.model))).toBe(0);
});

it('scores a trial alike, whether or not it shares its fits', async () => {
  const { trials } = await tune({ models: mixed });
  expect(new Set(trials.map(({ group }) => group)).size).toBeLessThan(trials.length);
  for (const trial of trials) {
    const alone = await tune({
      models: [{ algorithm: trial.candidate.algorithm, params: trial.candidate.params }],
    });
    expect(foldScoresOf(alone.trials[0])).toEqual(foldScoresOf(trial));
  }
});

describe('pruning', () => {
  const models = tree({ min_samples_leaf: 5, ccp_alpha: 'path' });

  it('scores the root alone as the constant guess', async () => {
    const { trials, pruningPath } = await tune({ models, reports: ['pruning-path'] });
    const constant = foldScoresOf(
      (await tune({ models: [{ algorithm: 'constant', params: {} }] })).trials[0],
    );
    foldScoresOf(trials.at(-1)).forEach((score, fold) => expect(score).toBeCloseTo(constant[fold]!, 9));
    const mean = constant.reduce((sum: number, score) => sum + score! / constant.length, 0);
    expect(pruningPath.steps.at(-1)).toMatchObject({ leaves: 1, cvScore: expect.closeTo(mean, 9) });
  });

  it.each([
    ['best', 'bestAlpha'],
    ['simplest', 'simplestAlpha'],
  ])('tries each step of the path, and selects the %s', async (select, field) => {
    const tuned = await tune({ models, search: { select }, reports: ['pruning-path'] });
    const { steps } = tuned.pruningPath;
    const tried = tuned.trials.map(({ candidate }) => candidate.params.ccp_alpha);
    expect(tried.slice(0, -1)).toEqual(steps.slice(0, -1).map(({ alpha }) => alpha));
    expect(tried.at(-1)).toBeGreaterThan(steps.at(-1).impurity);
    expect(paramsOf(tuned).ccp_alpha).toBe(tuned.pruningPath[field]);
    expect(nodesOf(tuned.model)).toBe(
      2 * steps.find(({ alpha }) => alpha === tuned.pruningPath[field]).leaves - 1,
    );
  });

  it('thins a long path to distinct steps, with both ends and every small tree', () => {
    for (const [length, most] of [
      [51, 50],
      [5000, 50],
      [9, 2],
    ]) {
      const kept = thinned(
        times(length, (step) => step),
        most,
      );
      expect([new Set(kept).size, kept[0], kept.at(-1)]).toEqual([most, 0, length - 1]);
    }
    expect(
      thinned(
        times(5000, (step) => step),
        50,
      ).slice(-3),
    ).toEqual([4997, 4998, 4999]);
  });
});

it('keeps the final model within maxNodes, though all rows grow more than a fold', async () => {
  for (const maxNodes of [9, 30, 45, 60]) {
    const { model } = await tune({
      models: tree({ min_samples_leaf: [5, 7, 10, 15, 50] }),
      search: { maxNodes },
    });
    expect(nodesOf(model)).toBeLessThanOrEqual(maxNodes);
  }
  expect((await tune({ models: tree(), search: { maxNodes: 5 } })).state.error).toMatch(
    /No model fits in maxNodes/,
  );
});

it('scores the test rows once, and learns from them only on request', async () => {
  const test = profiled({ ...cells, amount: cells.amount.map((value) => value + 100) });
  const run = (refit) => tune({ models: tree(), test: { datasetId: 'other', refit } }, { test });
  const [apart, refitted] = [await run(false), await run(true)];
  expect(apart.state.testScore).toBeCloseTo(100);
  expect(refitted.state.testScore).toBe(apart.state.testScore);
  expect([apart, refitted].map(({ model }) => model.members[0].member.trees.samples[0])).toEqual([240, 480]);
});

it('averages over the folds on which the metric is defined, and says why if there are none', async () => {
  const fold = times(240, (row) => row % 3);
  const request = { target: 'y', metric: 'roc_auc', cv: { foldColumn: 'fold' }, models: tree() };
  const some = await tune(
    request,
    {},
    profiled({ x: cells.x, fold, y: times(240, (row) => +(fold[row] > 0 && row % 2 > 0)) }),
  );
  expect(foldScoresOf(some.trials[0])).toEqual([null, expect.any(Number), expect.any(Number)]);
  expect(codes(some.state.findings)).toEqual(['undefined_fold_score']);
  const none = await tune(request, {}, profiled({ x: cells.x, fold, y: fold.map((value) => +(value > 0)) }));
  expect(none.state).toMatchObject({
    phase: 'failed',
    error: expect.stringMatching(/roc_auc is undefined on every fold/),
  });
});

it('says when a baseline does as well, and when the best value is at an edge', async () => {
  const line = profiled({ x: cells.x, amount: cells.x.map((x, row) => 5 * x + cells.noise[row]) });
  const reports = ['baselines'];
  const linear = await tune({ models: tree({ max_depth: [1, 2, 3] }), reports }, {}, line);
  expect(codes(linear.state.findings)).toEqual(['linear_is_better', 'best_at_edge']);
  const noise = await tune({ models: tree(), features: ['noise'], reports });
  expect(codes(noise.state.findings)).toContain('no_better_than_constant');
  const curved = await tune({ models: tree({ max_depth: [1, 4, 20] }), reports });
  expect(curved.state.findings).toEqual([]);
});
