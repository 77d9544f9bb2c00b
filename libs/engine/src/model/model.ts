import type { ColumnType, Spelling } from '../table/table.js';
import type { Task } from '../table/target.js';
import type { Member } from './member.js';

/** A class has the type of its column. */
export type ClassLabel = string | number;

/** One of the user's columns, as the model was trained on it. */
export interface Input {
  readonly name: string;
  readonly type: ColumnType;
  /** A category's code is its index here. Any other value counts as missing. */
  readonly levels?: readonly string[];
  /** The smallest and largest number or date seen in training. */
  readonly range?: readonly [number, number];
  readonly spelling?: Spelling;
}

/** In UTC. `weekday` is 0 on Monday; `month`, `day` and `dayOfYear` start at 1; `hour` has a fraction. */
export type DatePart = 'year' | 'month' | 'day' | 'dayOfYear' | 'weekday' | 'hour';

/**
 * How a feature is made. `input` indexes the model's inputs; `of` indexes earlier features. A result
 * that is not finite is missing.
 */
export type Feature =
  | { readonly kind: 'input'; readonly input: number }
  | { readonly kind: 'datePart'; readonly of: readonly [number]; readonly part: DatePart }
  | { readonly kind: 'ratio' | 'difference' | 'product' | 'sum'; readonly of: readonly [number, number] }
  /** ⌊value / step⌋ */
  | { readonly kind: 'floor'; readonly of: readonly [number]; readonly step: number }
  /** The value, held between `low` and `high`; `missing` when it is missing. */
  | {
      readonly kind: 'clip';
      readonly of: readonly [number];
      readonly low: number;
      readonly high: number;
      readonly missing: number;
    }
  /** Σ coefficients × features. */
  | { readonly kind: 'projection'; readonly of: readonly number[]; readonly coefficients: Float64Array }
  /** A category: the index of the features' joint values in `keys` [levels × of.length], else missing. */
  | { readonly kind: 'cross'; readonly of: readonly number[]; readonly keys: Float64Array }
  /** A number for each level of a category, such as its target encoding; `missing` when it is missing. */
  | {
      readonly kind: 'lookup';
      readonly of: readonly [number];
      readonly values: Float64Array;
      readonly missing: number;
      /** What the numbers are, for its name: `rows`, `mean price`. */
      readonly meaning?: string;
    };

/** Probabilities become softmax(slope × log p + intercepts). */
export interface Calibration {
  readonly slope: number;
  /** [classes] */
  readonly intercepts: Float64Array;
}

/** An interval is the prediction plus its spread times two of the `errors`. */
export interface IntervalModel {
  /** Predicts the size of the error. Its features are the prediction, then those in `features`. */
  readonly spread: Member;
  readonly features: readonly number[];
  /** Ascending. (actual − prediction) / spread on held-out rows, or evenly spaced quantiles of them. */
  readonly errors: Float64Array;
  /** Whether no target was below 0, so that no interval need be. */
  readonly nonNegative: boolean;
}

/**
 * Everything that prediction needs:
 * inputs → features → each member's prediction → their weighted sum → calibration → × exposure.
 */
export interface Model {
  readonly task: Task;
  readonly target: string;
  /** Sorted. Empty for regression. */
  readonly classes: readonly ClassLabel[];
  /** An index into two classes. */
  readonly positiveClass?: number;
  /** The positive class is predicted above this probability. Without one, the likeliest class is. */
  readonly threshold?: number;
  readonly inputs: readonly Input[];
  /** The index of the input that multiplies the prediction. */
  readonly exposure?: number;
  readonly features: readonly Feature[];
  /** The weights sum to 1. */
  readonly members: readonly { readonly weight: number; readonly member: Member }[];
  readonly calibration?: Calibration;
  readonly interval?: IntervalModel;
}
