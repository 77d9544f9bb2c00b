import type { TrainingData } from '../learn/learner.js';
import type { SplitBasis } from '../metrics/dealing.js';
import type { Fold } from '../metrics/folds.js';
import type { Metric } from '../metrics/metric.js';
import type { Model } from '../model/model.js';
import type { FeatureTable } from '../table/features.js';

/**
 * A table made ready for a search. It holds only the rows that the search may see: none without a
 * target, and none of the test set.
 */
export interface Problem {
  readonly data: TrainingData;
  /** The model but for its members. Its features are those of `data`, in order. */
  readonly blank: Omit<Model, 'members'>;
  /** The columns of the model's inputs, from which its features are made. */
  readonly inputs: FeatureTable;
  readonly metric: Metric;
  /** All repeats, one after another. */
  readonly folds: readonly Fold[];
  readonly seed: number;
  /** [rows]. Each row's index in the table. */
  readonly sourceRows: Uint32Array;
  /** [rows]. Rows of one group stay together in every split. */
  readonly groups?: Int32Array;
  /** [rows]. Every split tests on later rows. */
  readonly times?: Float64Array;
}

export function splitBasis({ data, groups, times }: Problem): SplitBasis {
  return { target: data.target, groups, times };
}
