import type { Member } from '../model/member.js';
import type { FeatureTable } from '../table/features.js';
import type { Target, Task } from '../table/target.js';
import type { Params, ParamSpecs } from './params.js';

/** Binned columns are cached by the identity of each FeatureColumn, so reuse those objects. */
export interface TrainingData {
  readonly features: FeatureTable;
  readonly target: Target;
  /** [features]. For parameters that name a column. */
  readonly featureNames: readonly string[];
  /** [classes]. For parameters that name a class. */
  readonly classNames: readonly string[];
}

export interface FitRequest<P = Params> {
  readonly data: TrainingData;
  /** The rows to learn from, each once. */
  readonly rows: Uint32Array;
  /** The rows to predict. Their targets are never read. They may overlap `rows`. */
  readonly heldOut?: Uint32Array;
  /**
   * The rows that decide when boosting stops, apart from `rows`. With `early_stopping` and none
   * given, a random tenth of `rows` is set aside.
   */
  readonly stoppingRows?: Uint32Array;
  /** Complete settings that differ only in the learner's `sharedParams`. One fit serves all. */
  readonly variants: readonly P[];
  readonly seed: number;
  /** Whether results need a `member`. Scoring alone is faster and smaller without. */
  readonly keepMember?: boolean;
  /** Whether a bootstrapped forest also predicts `rows` from the trees that did not see them. */
  readonly outOfBag?: boolean;
  /** Polled between steps. Once true, each open variant ends with the valid prefix that it has. */
  readonly shouldStop?: () => boolean;
}

export interface FitResult {
  /** An index into the request's variants. */
  readonly variant: number;
  /** [heldOut × predictionWidth], exposure included. */
  readonly predictions: Float64Array;
  /** [rows × predictionWidth]. NaN for a row that every tree saw. */
  readonly outOfBag?: Float64Array;
  readonly member?: Member;
  /** Rounds kept; fewer than asked after early stopping or an interruption. */
  readonly rounds: number;
  /** Nodes in all trees. A forest that keeps no member may count them on a sample of its trees. */
  readonly nodes: number;
  /** [rounds run]. The loss on the stopping rows after each round. */
  readonly stoppingLoss?: Float64Array;
  /** Whether `shouldStop` cut the fit short. */
  readonly interrupted: boolean;
}

/** What the defaults and limits of a learner may depend on. */
export interface ProblemShape {
  readonly task: Task;
  readonly hasExposure: boolean;
}

export interface Learner<P = Params> {
  readonly name: string;
  readonly description: string;
  readonly tasks: readonly Task[];
  readonly params: ParamSpecs;
  /** Parameters whose values one fit can serve together, given the rest of the settings. */
  sharedParams(params: P): readonly string[];
  /** Throws an InputError, with a pointer such as `/loss`, for settings that mean nothing on this data. */
  check?(params: P, data: TrainingData): void;
  /** Reports each variant once, as it is ready. `report` must not start another fit. */
  fit(request: FitRequest<P>, report: (result: FitResult) => void): void;
}

/** Fits a single setting. */
export function fitOne(learner: Learner, params: Params, request: Omit<FitRequest, 'variants'>): FitResult {
  const results: FitResult[] = [];
  learner.fit({ ...request, variants: [params] }, (result) => results.push(result));
  return results[0];
}
