import type { MetricSpec, Scored } from './metric.js';

/** [rows]. What each row loses; a metric is their weighted mean. NaN where it is undefined. */
export type RowLosses = (rows: Scored, spec: MetricSpec) => Float64Array;

export const DEFAULT_POWER = 1.5;
export const DEFAULT_QUANTILE = 0.5;

export function weightedMean(values: Float64Array, weights?: Float64Array): number {
  let sum = 0;
  let total = 0;
  for (let row = 0; row < values.length; row++) {
    const weight = weights ? weights[row] : 1;
    if (weight > 0) sum += weight * values[row];
    total += weight;
  }
  return sum / total;
}

export function logLosses({ actual, predicted, classCount }: Scored): Float64Array {
  const losses = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) {
    losses[row] = -Math.log(Math.max(predicted[row * classCount + actual[row]], Number.EPSILON));
  }
  return losses;
}

/** Summed over classes, and halved for two, as in scikit-learn. */
export function brierLosses({ actual, predicted, classCount }: Scored): Float64Array {
  const losses = new Float64Array(actual.length);
  const scale = classCount === 2 ? 0.5 : 1;
  for (let row = 0; row < actual.length; row++) {
    for (let k = 0; k < classCount; k++) {
      const error = predicted[row * classCount + k] - Number(k === actual[row]);
      losses[row] += scale * error * error;
    }
  }
  return losses;
}

export function squaredErrors({ actual, predicted }: Scored): Float64Array {
  const losses = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) losses[row] = (actual[row] - predicted[row]) ** 2;
  return losses;
}

export function absoluteErrors({ actual, predicted }: Scored): Float64Array {
  const losses = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) losses[row] = Math.abs(actual[row] - predicted[row]);
  return losses;
}

export const pinballLosses: RowLosses = ({ actual, predicted }, { quantile = DEFAULT_QUANTILE }) => {
  const losses = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) {
    const error = actual[row] - predicted[row];
    losses[row] = error * (error > 0 ? quantile : quantile - 1);
  }
  return losses;
};

/** Power 1 is Poisson and 2 is gamma. */
export function deviances({ actual, predicted }: Scored, power: number): Float64Array {
  const losses = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) {
    const y = actual[row];
    // A mean at or below 0 has no deviance. As in log loss, it is charged dearly instead.
    const mean = Math.max(predicted[row], y * Number.EPSILON);
    losses[row] = y === 0 && mean === 0 ? 0 : 2 * halfDeviance(y, mean, power);
  }
  return losses;
}

function halfDeviance(y: number, mean: number, power: number): number {
  if (power === 1) return (y === 0 ? 0 : y * Math.log(y / mean)) - y + mean;
  if (power === 2) return Math.log(mean / y) + y / mean - 1;
  const rising = mean ** (1 - power);
  return (
    y ** (2 - power) / ((1 - power) * (2 - power)) -
    (y * rising) / (1 - power) +
    (mean * rising) / (2 - power)
  );
}

export function rSquared(rows: Scored): number {
  const { actual, weights } = rows;
  if (actual.every((value) => value === actual[0])) return NaN;
  const guess = { ...rows, predicted: new Float64Array(actual.length).fill(weightedMean(actual, weights)) };
  const variance = weightedMean(squaredErrors(guess), weights);
  return 1 - weightedMean(squaredErrors(rows), weights) / variance;
}
