import { fitOne, type TrainingData } from '../../learn/learner.js';
import { learnerNamed } from '../../learn/learners.js';
import { withDefaults } from '../../learn/params.js';
import { selectRows } from '../../model/inputs.js';
import type { Member } from '../../model/member.js';
import type { IntervalModel } from '../../model/model.js';
import { predictMember } from '../../model/predict-member.js';
import { Random } from '../../table/random.js';
import { allRows, gather } from '../../table/rows.js';
import type { Problem } from '../problem.js';

const MOST = { rows: 12_000, features: 12, errors: 999 };
const PARTS = 3;
/** Small and smooth, since one error says little about the size of the next. */
const SPREAD_PARAMS = {
  loss: 'poisson',
  n_estimators: 40,
  learning_rate: 0.15,
  max_leaf_nodes: 6,
  max_bins: 63,
};
const LEAF_ROWS = { fewest: 60, share: 0.01 };
/** Of the mean error. It keeps the spread above 0 where the model makes none. */
const SPREAD_FLOOR = 0.02;

/**
 * Normalised conformal prediction: a second model learns how large the held-out errors are, and each
 * error is measured against the spread predicted by a fit that did not see it.
 * @param relevance [the problem's features]. The highest are offered to the spread.
 */
export function fitIntervals(
  problem: Problem,
  heldOut: { rows: Uint32Array; predictions: Float64Array },
  relevance: readonly number[],
): IntervalModel {
  const { data, seed } = problem;
  const usable = allRows(heldOut.rows.length).filter((at) => data.target.weights?.[heldOut.rows[at]] !== 0);
  const chosen = new Random(seed).shuffle(usable).subarray(0, MOST.rows);
  const rows = chosen.map((at) => heldOut.rows[at]);
  const predictions = gather(heldOut.predictions, chosen);
  const errors = gather(data.target.values, rows).map((actual, at) => actual - predictions[at]);
  const meanError = errors.reduce((sum, error) => sum + Math.abs(error), 0) / errors.length || 1;
  const features = [...relevance.keys()].sort((a, b) => relevance[b] - relevance[a]).slice(0, MOST.features);
  const offered = selectRows(
    { rowCount: data.features.rowCount, columns: features.map((feature) => data.features.columns[feature]) },
    rows,
  );
  const sizes: TrainingData = {
    features: {
      rowCount: rows.length,
      columns: [{ values: predictions, levelCount: 0 }, ...offered.columns],
    },
    target: { values: errors.map((error) => Math.abs(error) + SPREAD_FLOOR * meanError), classCount: 0 },
    featureNames: ['', ...features.map((feature) => data.featureNames[feature])],
    classNames: [],
  };
  const all = allRows(rows.length);
  const spread = fitSpread(sizes, all, seed);
  for (let part = 0; part < PARTS; part++) {
    const [own, others] = [true, false].map((isOwn) => all.filter((at) => (at % PARTS === part) === isOwn));
    const predicted = predictMember(
      others.length > 0 ? fitSpread(sizes, others, seed) : spread,
      selectRows(sizes.features, own),
    );
    own.forEach((at, place) => (errors[at] /= predicted[place]));
  }
  return {
    spread,
    features,
    errors: thin(errors.sort()),
    nonNegative: data.target.values.every((value) => value >= 0),
  };
}

function fitSpread(data: TrainingData, rows: Uint32Array, seed: number): Member {
  const learner = learnerNamed('boosting');
  const given = {
    ...SPREAD_PARAMS,
    min_samples_leaf: Math.max(LEAF_ROWS.fewest, Math.ceil(LEAF_ROWS.share * rows.length)),
  };
  const params = withDefaults(learner.params, given, { task: 'regression', hasExposure: false });
  return fitOne(learner, params, { data, rows, seed, keepMember: true }).member as Member;
}

function thin(sorted: Float64Array): Float64Array {
  if (sorted.length <= MOST.errors) return sorted;
  return new Float64Array(MOST.errors).map(
    (_, rank) => sorted[Math.round(((rank + 1) * (sorted.length + 1)) / (MOST.errors + 1)) - 1],
  );
}
