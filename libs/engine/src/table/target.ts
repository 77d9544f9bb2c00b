export type Task = 'classification' | 'regression';

/** What is to be predicted, for each row. */
export interface Target {
  /** [rows]. The number, or the index of the class. Never NaN. */
  readonly values: Float64Array;
  /** 0 for regression. */
  readonly classCount: number;
  /** [rows]. Finite and not negative. */
  readonly weights?: Float64Array;
  /** [rows]. Above 0. The target is then a count, and its prediction is rate × exposure. */
  readonly exposure?: Float64Array;
}

/** Predictions are [rows × width], row by row: each class's probability, or the one number. */
export function predictionWidth(target: Pick<Target, 'classCount'>): number {
  return Math.max(target.classCount, 1);
}
