import type { Params } from '../../learn/params.js';
import { deviancePower } from '../../metrics/registry.js';
import { DEFAULT_QUANTILE } from '../../metrics/row-losses.js';
import type { Domain, SearchShape, Space } from './strategy.js';

/** The boosting loss that aims at the job's metric. */
export function lossFor({ metric, task, hasExposure }: SearchShape): Params {
  if (task === 'classification' || hasExposure) return {};
  if (metric.name === 'mae') return { loss: 'absolute_error' };
  if (metric.name === 'pinball') return { loss: 'quantile', quantile: metric.quantile ?? DEFAULT_QUANTILE };
  const power = deviancePower(metric) ?? 0;
  if (power < 1) return {};
  if (power === 1) return { loss: 'poisson' };
  return power >= 2 ? { loss: 'gamma' } : { loss: 'tweedie', power };
}

/** What random, halving and bayes search when the job names no models. */
export function defaultSpace(shape: SearchShape): Space {
  const fixed: Params = { ...lossFor(shape), n_estimators: 2000, early_stopping: true, n_iter_no_change: 30 };
  const domains: Record<string, Domain> = {
    ...Object.fromEntries(Object.entries(fixed).map(([name, value]) => [name, { values: [value] }])),
    learning_rate: { min: 0.02, max: 0.2, log: true, integer: false },
    max_leaf_nodes: { min: 2, max: 200, log: true, integer: true },
    min_samples_leaf: { min: 1, max: 64, log: true, integer: true },
    l2_regularization: { min: 0.01, max: 10, log: true, integer: false },
    colsample_bytree: { min: 0.4, max: 1, log: false, integer: false },
    subsample: { min: 0.7, max: 1, log: false, integer: false },
    splitter: { values: ['best', 'random'] },
  };
  return { algorithm: 'boosting', domains };
}
