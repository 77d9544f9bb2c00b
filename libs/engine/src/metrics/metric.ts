import type { Task } from '../table/target.js';

/** The rows being scored, all in the same order. */
export interface Scored {
  /** [rows]. The number, or the index of the class. */
  readonly actual: Float64Array;
  /** [rows × predictionWidth] */
  readonly predicted: Float64Array;
  /** 0 for regression. */
  readonly classCount: number;
  /** [rows] */
  readonly weights?: Float64Array;
}

/** Plain data, so that it can be stored with a job and sent to a thread. */
export interface MetricSpec {
  readonly name: string;
  /** An index into two classes; the second if absent. */
  readonly positiveClass?: number;
  readonly threshold?: number;
  readonly power?: number;
  readonly quantile?: number;
}

export interface Metric {
  readonly spec: MetricSpec;
  readonly task: Task;
  readonly higherIsBetter: boolean;
  /** With its natural sign; null where it is undefined, as ROC AUC is on one class. */
  score(rows: Scored): number | null;
}
