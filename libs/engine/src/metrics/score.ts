import { gather } from '../table/rows.js';
import type { Target } from '../table/target.js';
import type { Metric, Scored } from './metric.js';

/** @param predicted [rows × predictionWidth], in the order of `rows`. */
export function scoredRows(target: Target, rows: Uint32Array, predicted: Float64Array): Scored {
  return {
    actual: gather(target.values, rows),
    predicted,
    classCount: target.classCount,
    weights: target.weights && gather(target.weights, rows),
  };
}

export function scoreRows(
  metric: Metric,
  target: Target,
  rows: Uint32Array,
  predicted: Float64Array,
): number | null {
  return metric.score(scoredRows(target, rows, predicted));
}

/** Signs a score so that lower is better, and signs a loss back into a score. */
export function asLoss(metric: Pick<Metric, 'higherIsBetter'>, score: number): number {
  return metric.higherIsBetter ? -score : score;
}

export interface Summary {
  readonly mean: number;
  /** Of the population, as in scikit-learn's `cv_results_`. */
  readonly std: number;
}

/** Over the scores that are defined; null if none is. */
export function summarize(scores: readonly (number | null)[]): Summary | null {
  const defined = scores.filter((score) => score !== null);
  if (defined.length === 0) return null;
  const mean = defined.reduce((sum, score) => sum + score, 0) / defined.length;
  const variance = defined.reduce((sum, score) => sum + (score - mean) ** 2, 0) / defined.length;
  return { mean, std: Math.sqrt(variance) };
}
