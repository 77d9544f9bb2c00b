import type { Metric, Scored } from '../../metrics/metric.js';
import { scoredRows } from '../../metrics/score.js';
import { predictionWidth } from '../../table/target.js';
import type { Leaders } from '../leaders.js';
import type { Problem } from '../problem.js';

/** The leaders' out-of-fold predictions, with all folds end to end. */
export interface Pool extends Omit<Scored, 'predicted'> {
  /** Indices into the problem's rows. */
  readonly rows: Uint32Array;
  /** [folds + 1]. Where each fold's rows start. */
  readonly starts: readonly number[];
  /** [leaders][rows × predictionWidth] */
  readonly predictions: readonly Float64Array[];
}

/** Takes about `mostRows` rows, spread evenly over the folds. */
export function makePool({ data }: Problem, leaders: Leaders, mostRows = Infinity): Pool {
  const width = predictionWidth(data.target);
  const stride = Math.max(1, leaders.rows.reduce((sum, rows) => sum + rows.length, 0) / mostRows);
  const taken = leaders.rows.map(({ length }) =>
    Array.from({ length: Math.ceil(length / stride) }, (_, at) => Math.floor(at * stride)),
  );
  const starts = [0];
  for (const { length } of taken) starts.push(starts[starts.length - 1] + length);
  const rows = Uint32Array.from(taken.flatMap((places, fold) => places.map((at) => leaders.rows[fold][at])));
  const predictions = leaders.trials.map((leader) => {
    const joined = new Float64Array(rows.length * width);
    let to = 0;
    taken.forEach((places, fold) => {
      const source = leader.predictions[fold];
      for (const at of places) for (let k = 0; k < width; k++) joined[to++] = source[at * width + k];
    });
    return joined;
  });
  return { ...scoredRows(data.target, rows, predictions[0]), rows, starts, predictions };
}

/** [folds] */
export function foldScoresOf(metric: Metric, pool: Pool, predicted: Float64Array): (number | null)[] {
  const width = predictionWidth(pool);
  return pool.starts.slice(1).map((end, fold) => {
    const start = pool.starts[fold];
    return metric.score({
      actual: pool.actual.subarray(start, end),
      predicted: predicted.subarray(start * width, end * width),
      classCount: pool.classCount,
      weights: pool.weights?.subarray(start, end),
    });
  });
}

/** Kish's count of the equally weighted rows that would tell as much. */
export function effectiveRows({ actual, weights }: Pick<Scored, 'actual' | 'weights'>): number {
  if (!weights) return actual.length;
  return weights.reduce((sum, w) => sum + w, 0) ** 2 / weights.reduce((sum, w) => sum + w * w, 0);
}
