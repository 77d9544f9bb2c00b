import { deviancePower } from '../../metrics/registry.js';
import { fitSeconds } from '../cost.js';
import { candidateKey } from '../search/sampler.js';
import type { Candidate, SearchSetup, SearchState } from '../search/strategy.js';
import { nodesPerFold } from './pace.js';
import { classWeightFor } from './style.js';

/** Of all the time, what one companion may be expected to take. */
const LONGEST_COMPANION = 0.06;
const FOREST_TREES = 100;
/** Leaves × values in each, for one fold's forest. */
const FOREST_VALUES = 60_000;
const LARGEST_LEAF = 20;

function linearModels({ shape }: SearchSetup): Candidate[] {
  const linear = (alpha: number, loss?: string): Candidate => ({
    algorithm: 'linear',
    params: { alpha, ...(loss && { loss }) },
    features: ['segments'],
  });
  if (shape.classCount > 0) return [linear(20), { algorithm: 'linear', params: { alpha: 3 } }, linear(1)];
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

/** Models whose errors are unlike boosting's, where they are cheap enough. */
export function nextCompanion(setup: SearchSetup, { trials, clock }: SearchState): Candidate | undefined {
  const { shape } = setup;
  const tried = new Set(trials.map(({ candidate }) => candidateKey(candidate)));
  const longest = clock ? (LONGEST_COMPANION * clock.secondsInAll * clock.cores) / shape.folds : Infinity;
  return [...linearModels(setup), ...forests(setup)]
    .map((candidate) => ({
      ...candidate,
      role: 'companion' as const,
      expectedSeconds: fitSeconds(candidate, shape),
    }))
    .find((candidate) => !tried.has(candidateKey(candidate)) && candidate.expectedSeconds <= longest);
}
