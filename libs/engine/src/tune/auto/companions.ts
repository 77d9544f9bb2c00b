import { deviancePower } from '../../metrics/registry.js';
import { fitSeconds as guessSeconds } from '../cost.js';
import { candidateKey } from '../search/sampler.js';
import type { Candidate, SearchSetup, SearchState } from '../search/strategy.js';
import { nodesPerFold } from './pace.js';
import { classWeightFor } from './style.js';

/** Of all the time, what the companions may take between them. */
const COMPANION_SHARE = 0.15;
/** Times the prior's guess. It errs high, since a companion that is dropped has wasted its time. */
const COST = { plain: 2, withSegments: 7 };
const FOREST_TREES = 100;
/** Leaves × values in each, for one fold's forest. */
const FOREST_VALUES = 60_000;
const LARGEST_LEAF = 4;

function linearModels({ shape }: SearchSetup): Candidate[] {
  const linear = (alpha: number, loss?: string): Candidate => ({
    algorithm: 'linear',
    params: { alpha, ...(loss && { loss }) },
    features: ['segments'],
  });
  if (shape.classCount > 0)
    return [linear(shape.classCount > 2 ? 1 : 15), { algorithm: 'linear', params: { alpha: 1 } }, linear(4)];
  if (shape.hasExposure || deviancePower(shape.metric) !== undefined) return [linear(20, 'poisson')];
  return [
    linear(10),
    { algorithm: 'linear', params: { alpha: 1 } },
    ...(shape.targetMin >= 0 ? [linear(10, 'poisson')] : []),
  ];
}

function forests(setup: SearchSetup): Candidate[] {
  const { shape } = setup;
  const leaves =
    Math.min(FOREST_VALUES / Math.sqrt(Math.max(1, shape.classCount)), nodesPerFold(setup) / 2) /
    FOREST_TREES;
  const min_samples_leaf = Math.ceil(shape.trainRows / leaves / 2);
  if (min_samples_leaf > LARGEST_LEAF) return [];
  const params = { ...classWeightFor(shape), n_estimators: FOREST_TREES, min_samples_leaf };
  return [
    { algorithm: 'extra_trees', params: { ...params, max_features: 0.5 } },
    { algorithm: 'forest', params: { ...params, max_features: 0.3 } },
  ];
}

/** Models whose errors are unlike boosting's. They earn their keep on small tables, where they are cheap. */
export function nextCompanion(setup: SearchSetup, { trials, clock }: SearchState): Candidate | undefined {
  const { shape } = setup;
  const tried = new Set(trials.map(({ candidate }) => candidateKey(candidate)));
  const untried = [...linearModels(setup), ...forests(setup)]
    .filter((candidate) => !tried.has(candidateKey(candidate)))
    .map((candidate): Candidate => ({ ...candidate, role: 'companion' }));
  if (!clock) return untried.at(0);

  const spent = trials.reduce(
    (sum, { candidate, fitSeconds = 0 }) => sum + (candidate.role === 'companion' ? fitSeconds : 0),
    0,
  );
  const allowed = (COMPANION_SHARE * clock.secondsInAll * clock.cores - spent) / shape.folds / 2;
  return untried
    .map((candidate) => ({
      ...candidate,
      expectedSeconds: guessSeconds(candidate, shape) * (candidate.features ? COST.withSegments : COST.plain),
      secondsPerFold: 1.5 * allowed,
    }))
    .find(({ expectedSeconds }) => expectedSeconds <= allowed);
}
