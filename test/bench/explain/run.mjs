// Times prediction and explanation on one thread, in CPU seconds, beside scikit-learn and LightGBM on
// like models.
// npm run bench:explain -- [--python PATH]
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { shuffleInputs } from '#engine/explain/reports/importance.js';
import { partialDependence } from '#engine/explain/reports/partial-dependence.js';
import { Explainer } from '#engine/explain/shap/explainer.js';
import { fitOne } from '#engine/learn/learner.js';
import { learnerNamed } from '#engine/learn/learners.js';
import { withDefaults } from '#engine/learn/params.js';
import { createMetric } from '#engine/metrics/registry.js';
import { sliceRows } from '#engine/model/inputs.js';
import { predict } from '#engine/model/predict.js';
import { Random } from '#engine/table/random.js';
import { allRows } from '#engine/table/rows.js';

const SIZES = {
  columns: 20,
  trained: 10_000,
  predicted: 20_000,
  shuffled: 2000,
  averaged: 2000,
  explained: 500,
};
const MODELS = {
  boosting: { n_estimators: 200, max_leaf_nodes: 31 },
  forest: { n_estimators: 50, max_features: 6, min_samples_leaf: 5 },
};

const { values: options } = parseArgs({ options: { python: { type: 'string', default: 'python3' } } });
const random = new Random(0);
const rowCount = SIZES.trained + SIZES.predicted;
const x = Array.from({ length: SIZES.columns }, () =>
  Float64Array.from({ length: rowCount }, () => random.normal()),
);
const y = x[0].map((_, row) => {
  const linear = x.slice(4, 14).reduce((sum, column) => sum + 0.3 * column[row], 0);
  return x[0][row] * x[1][row] + Math.sin(2 * x[2][row]) + Math.abs(x[3][row]) + linear + random.normal();
});
const table = { rowCount, columns: x.map((values) => ({ values, levelCount: 0 })) };
const names = x.map((_, column) => `x${column}`);

function train(algorithm) {
  const learner = learnerNamed(algorithm);
  const params = withDefaults(learner.params, MODELS[algorithm], { task: 'regression', hasExposure: false });
  const data = { features: table, target: { values: y, classCount: 0 }, featureNames: names, classNames: [] };
  const { member } = fitOne(learner, params, {
    data,
    rows: allRows(SIZES.trained),
    seed: 0,
    keepMember: true,
  });
  const inputs = names.map((name) => ({ name, type: 'number' }));
  const features = names.map((_, input) => ({ kind: 'input', input }));
  return { task: 'regression', target: 'y', classes: [], inputs, features, members: [{ weight: 1, member }] };
}

function seconds(work) {
  const runs = [0, 1, 2].map(() => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
  return Math.min(...runs);
}

function timeOurs(algorithm) {
  const model = train(algorithm);
  const fresh = (count) => sliceRows(table, SIZES.trained, count);
  const target = { values: y.slice(SIZES.trained, SIZES.trained + SIZES.shuffled), classCount: 0 };
  const shuffled = { inputs: fresh(SIZES.shuffled), target };
  const explain = () => new Explainer(model).explain(fresh(SIZES.explained), new Int32Array(SIZES.explained));
  return {
    prediction: seconds(() => predict(model, fresh(SIZES.predicted))),
    permutation: seconds(() => shuffleInputs(model, shuffled, createMetric({ name: 'rmse' }), 0)),
    dependence: seconds(() =>
      partialDependence(model, { inputs: fresh(SIZES.averaged) }, { columns: ['x2'] }),
    ),
    ...(algorithm === 'boosting' && { shap: seconds(explain) }),
  };
}

const peer = spawnSync(
  options.python,
  [fileURLToPath(new URL('peer.py', import.meta.url)), JSON.stringify({ SIZES, MODELS })],
  {
    input: Buffer.concat([...x, y].map(({ buffer }) => Buffer.from(buffer))),
    env: { ...process.env, OMP_NUM_THREADS: '1' },
  },
);
if (peer.status !== 0)
  console.error('The peers did not run. Name a --python with scikit-learn and LightGBM.');
const theirs = peer.status === 0 ? JSON.parse(peer.stdout) : {};
const rounded = (value) => Number(value?.toPrecision(3));
console.table(
  Object.keys(MODELS).flatMap((model) =>
    Object.entries(timeOurs(model)).map(([work, ours]) => {
      const other = theirs[model]?.[work];
      return { model, work, coppice: rounded(ours), peer: rounded(other), ratio: rounded(other / ours) };
    }),
  ),
);
