import { codes, profiled, salesCells, times, tree } from '../testing/tables.js';
import { planJob } from './plan-job.js';

const ROWS = 240;
const cells = {
  ...salesCells(ROWS),
  id: times(ROWS, (row) => row),
  sold: times(ROWS, (row) => (row % 3 ? 'No' : 'Yes')),
  kind: times(ROWS, (row) => (row % 2 ? 'cat' : 'dog')),
  stars: times(ROWS, (row) => 1 + (row % 5)),
  claims: times(ROWS, (row) => row % 4),
  same: times(ROWS, () => 1),
};
const data = profiled(cells);
const plan = (request, more = {}) =>
  planJob({ target: 'amount', ...request }, { ...data, memoryBytes: 2 ** 30, ...more });
const one = (algorithm, params) => ({ models: [{ algorithm, params }] });
const axis = times(200, (step) => step + 2);

describe('defaults', () => {
  it('sizes an automatic model by its table, and leaves named models room', () => {
    const maxNodes = (request, more?) => plan(request, more).request.search.maxNodes;
    expect(maxNodes({})).toBe(100_000);
    expect(maxNodes({}, profiled(salesCells(2000)))).toBe(500_000);
    expect(maxNodes({ search: { maxNodes: 77 } })).toBe(77);
    expect(maxNodes({ ...one('forest', {}), search: { strategy: 'auto' } })).toBe(3_000_000);
    expect(maxNodes(one('forest', {}))).toBeUndefined();
  });

  it('fills a request in, and plans the filled request alike', () => {
    const first = plan({
      target: 'sold',
      weightColumn: 'stars',
      ...one('boosting', { max_depth: [2, null] }),
    });
    expect(first.request).toMatchObject({
      task: 'classification',
      metric: 'log_loss',
      positiveClass: 'Yes',
      features: ['x', 'noise', 'shop', 'amount', 'kind', 'claims', 'same'],
      cv: { folds: 5, repeats: 1 },
      search: { strategy: 'grid', select: 'best', ensemble: false },
      models: [{ params: { max_depth: [2, null], learning_rate: 0.1, loss: 'log_loss' } }],
      seed: 0,
    });
    // It is 31 for one of the two trials and null for the other.
    expect(first.request.models![0].params).not.toHaveProperty('max_leaf_nodes');
    expect(codes(first.findings)).toEqual(['identifier_left_out']);
    expect(plan(first.request).request).toEqual(first.request);
  });

  it.each([
    [{ target: 'stars' }, 'regression', 'rmse', ['few_target_values']],
    [{ target: 'stars', metric: 'accuracy' }, 'classification', 'accuracy', []],
    [{ target: 'stars', models: tree({ criterion: 'entropy' }) }, 'classification', 'log_loss', []],
    [{ target: 'claims', exposureColumn: 'stars' }, 'regression', 'poisson_deviance', []],
    [{ metric: 'neg_mean_absolute_error' }, 'regression', 'mae', ['metric_alias']],
  ])('infers the task of %j', (request, task, metric, findings) => {
    const planned = plan({ exclude: ['id'], ...request });
    expect([planned.request.task, planned.request.metric, codes(planned.findings)]).toEqual([
      task,
      metric,
      findings,
    ]);
  });

  it('limits an automatic search by time, unless it is limited by trials', () => {
    expect(plan({}).request.search).toMatchObject({ strategy: 'auto', timeLimitSeconds: 60, ensemble: true });
    expect(plan({ search: { maxTrials: 5 } }).request.search.timeLimitSeconds).toBeUndefined();
  });

  it('takes a scikit-learn grid as it is', () => {
    const params = {
      max_iter: [10, 20, 10],
      max_features: 1,
      random_state: [0],
      n_jobs: -1,
      max_depth: { min: 2, max: 4 },
    };
    const { spaces, trials, findings } = plan({ exclude: ['id'], ...one('boosting', params) });
    expect(spaces[0].domains).toMatchObject({
      n_estimators: { values: [10, 20] },
      max_depth: { values: [2, 3, 4] },
    });
    expect(trials).toBe(6);
    expect(codes(findings)).toEqual(['parameter_dropped', 'parameter_dropped', 'one_means_all']);
  });

  it('draws shares as reals and counts as integers', () => {
    const params = {
      max_features: { min: 2, max: 4 },
      min_samples_leaf: { min: 0.01, max: 0.1 },
      max_depth: { min: 1, max: 9 },
    };
    const { domains } = plan({ search: { strategy: 'random' }, models: tree(params) }).spaces[0];
    expect(Object.values<any>(domains).map(({ integer }) => integer)).toEqual([true, false, true]);
  });
});

describe('refusals', () => {
  it.each([
    [{ target: 'amuont' }, '/target', /"amount"/],
    [{ target: 'same' }, '/target', /same value/],
    [{ features: ['x', 'amount'] }, '/features/1', /is the target/],
    [{ features: ['x'], exclude: ['shop'] }, '/exclude', /not both/],
    [{ metric: 'roc_auc' }, '/metric', /roc_auc needs classes/],
    [{ target: 'shop', metric: 'rmse' }, '/metric', /needs a number/],
    [{ target: 'stars', task: 'regression', metric: 'f1' }, '/metric', /is for classification/],
    [{ target: 'kind', metric: 'f1' }, '/positiveClass', /"cat" or "dog"/],
    [{ target: 'kind', positiveClass: 'dgo' }, '/positiveClass', /"dog"/],
    [{ target: 'shop', metric: 'recall' }, '/metric', /f1_macro/],
    [{ target: 'x', metric: 'poisson_deviance' }, '/metric', /0 or more/],
    [{ metricParams: { quantile: 0.9 } }, '/metricParams/quantile', /takes no quantile/],
    [{ weightColumn: 'x' }, '/weightColumn', /0 or more, but in row \d+/],
    [{ exposureColumn: 'claims' }, '/exposureColumn', /above 0, but in row 1 it is 0/],
    [{ cv: { folds: 500 } }, '/cv/folds', /500 rows/],
    [{ cv: { groupColumn: 'shop' } }, '/cv/folds', /5 groups/],
    [{ cv: { groupColumn: 'shop', timeColumn: 'id' } }, '/cv/timeColumn', /only one/],
    [{ cv: { timeColumn: 'shop' } }, '/cv/timeColumn', /holds text/],
    [{ cv: { foldColumn: 'stars', repeats: 2 } }, '/cv/repeats', /same each time/],
    [{ test: {} }, '/test', /fraction or a datasetId/],
    [one('forrest', {}), '/models/0/algorithm', /"forest"/],
    [one('tree', { constructor: 1 }), '/models/0/params/constructor', /no tree parameter/],
    [one('boosting', { learning_rate: [0.1, -1] }), '/models/0/params/learning_rate/1', /above 0 up to 10/],
    [one('boosting', { learning_rate: { min: 0.1, max: 1 } }), '/models/0/params/learning_rate', /random/],
    [
      one('boosting', { monotonic_cst: JSON.parse('{"__proto__": 7}') }),
      '/models/0/params/monotonic_cst',
      /cannot be/,
    ],
    [one('tree', { max_depth: [] }), '/models/0/params/max_depth', /empty/],
    [one('forest', { ccp_alpha: 'path' }), '/models/0/params/ccp_alpha', /only for the algorithm tree/],
    [
      { metric: 'rmse', ...one('tree', { criterion: ['poisson', 'gini'] }) },
      '/models/0/params/criterion',
      /gini/,
    ],
    [{ metric: 'rmse', ...one('adaboost', {}) }, '/models/0/algorithm', /classification only/],
    [
      one('tree', { max_depth: axis, min_samples_leaf: axis, min_samples_split: axis }),
      '/models',
      /8,000,000 trials/,
    ],
    [one('forest', { n_estimators: 100_000 }), '/models/0', /MB, and a worker has 1,024 MB/],
  ])('refuses case %# at its field', (request, pointer, message) => {
    expect(() => plan(request)).toThrow(
      expect.objectContaining({ pointer, message: expect.stringMatching(message) }),
    );
  });

  it('refuses a test dataset that lacks a column, or read it otherwise', () => {
    const request = { features: ['x', 'shop'], test: { datasetId: 'other' } };
    expect(() => plan(request, { test: profiled({ x: [1], amount: [2] }) })).toThrow(
      /lacks the column "shop"/,
    );
    expect(() => plan(request, { test: profiled({ x: [1], shop: [7], amount: [2] }) })).toThrow(
      /categorical=shop/,
    );
  });
});
