import { deriveSeed } from '../table/random.js';
import type { Problem } from './problem.js';
import type { Candidate } from './search/strategy.js';

/** One of the leading trials, with its out-of-fold predictions. */
export interface Leader {
  readonly trial: number;
  readonly candidate: Candidate;
  /** [folds]. On all of each fold's test rows. */
  readonly foldScores: readonly (number | null)[];
  /** The mean over folds. */
  readonly nodes: number;
  /** The mean over folds of the rounds kept. */
  readonly rounds: number;
  /** [folds][kept rows × predictionWidth] */
  readonly predictions: readonly Float64Array[];
}

export interface Leaders {
  /** [folds]. The test rows whose predictions were kept: all of them, unless the table is large. */
  readonly rows: readonly Uint32Array[];
  /** Best first. */
  readonly trials: readonly Leader[];
}

/** Where in a fold's test rows the kept ones are. A row is kept in all repeats or in none. */
export function keptPositions({ folds, seed }: Problem, fold: number, share: number): Uint32Array {
  const { test } = folds[fold];
  const positions = new Uint32Array(test.length);
  let count = 0;
  for (let at = 0; at < test.length; at++) {
    if ((deriveSeed(seed, test[at]) >>> 0) / 2 ** 32 < share) positions[count++] = at;
  }
  return positions.subarray(0, count);
}
