import type { ProblemShape } from '../../learn/learner.js';
import type { Params, ParamValue } from '../../learn/params.js';
import type { MetricSpec } from '../../metrics/metric.js';
import type { ColumnType } from '../../table/table.js';
import type { FeatureFamily } from '../derive/families.js';
import type { StrategyName } from '../request/tuning.js';

/** The values that a search may give one parameter. */
export type Domain =
  | { readonly values: readonly ParamValue[] }
  | { readonly min: number; readonly max: number; readonly log: boolean; readonly integer: boolean };

/** One entry of a job's `models`. Parameters that it leaves out take their defaults. */
export interface Space {
  readonly algorithm: string;
  readonly domains: Readonly<Record<string, Domain>>;
}

/** What one trial fits. Plain data. */
export interface Candidate {
  readonly algorithm: string;
  /** The chosen values only; defaults are filled in when it is fitted. */
  readonly params: Params;
  /** An index into the job's spaces, for a candidate drawn from one. */
  readonly space?: number;
  /** The share of each fold's training rows to use; all if absent. Only full trials can win. */
  readonly rowShare?: number;
  /** Runs only the first so many folds. Such a trial cannot win either. */
  readonly foldCount?: number;
  /** The families of derived features that it learns from, beside the problem's own. */
  readonly features?: readonly FeatureFamily[];
  /** Boosting that stops once the held-out loss no longer falls; `n_estimators` is only the most rounds. */
  readonly watched?: boolean;
  /** A watched fit keeps at least this many rounds, since a small fold may stop it by chance. */
  readonly fewestRounds?: number;
  /** A watched fit keeps no more nodes than this. */
  readonly mostNodes?: number;
  /** After this long on a fold, a watched fit ends with what it has, and any other fails. */
  readonly secondsPerFold?: number;
  /** How long a fold should take, where the strategy has measured its like. */
  readonly expectedSeconds?: number;
  /** Why `auto` runs it. */
  readonly role?: 'starter' | 'scout' | 'companion' | 'finalist';
  /** For a scout, the trial that it is a step from, and the name of the step. */
  readonly origin?: { readonly parent: number; readonly move: string };
}

export interface Trial {
  readonly candidate: Candidate;
  readonly status: 'running' | 'succeeded' | 'failed';
  /** The mean fold score, signed so that lower is better. For a scout, its mean smooth loss. */
  readonly loss?: number;
  /** [folds]. Null for a fold that is not done, or whose score is undefined. */
  readonly foldLosses?: readonly (number | null)[];
  /** Summed over folds. */
  readonly fitSeconds?: number;
  /** The mean over folds. */
  readonly nodes?: number;
  /** The mean over folds of the rounds kept. */
  readonly rounds?: number;
}

/** A problem in brief. Plain data. */
export interface SearchShape extends ProblemShape {
  readonly rows: number;
  /** 0 for regression. */
  readonly classCount: number;
  /** Folds times repeats. */
  readonly folds: number;
  /** The mean number of training rows in a fold. */
  readonly trainRows: number;
  readonly metric: MetricSpec;
  readonly targetMin: number;
  readonly hasTimes: boolean;
  /** The columns to learn from. A date also gives a feature for each of its parts that varies. */
  readonly columns: readonly { readonly type: ColumnType; readonly distinct: number }[];
}

export interface SearchSetup {
  readonly strategy: StrategyName;
  /** Empty if the request names no models. */
  readonly spaces: readonly Space[];
  readonly shape: SearchShape;
  readonly seed: number;
  readonly ensemble: boolean;
  readonly maxTrials?: number;
  readonly maxNodes?: number;
  readonly timeLimitSeconds?: number;
}

export interface SearchState {
  /** Every trial so far, in the order of proposal. */
  readonly trials: readonly Trial[];
  /** The most candidates wanted now. What is proposed, and in which order, must not depend on it. */
  readonly room: number;
  /** Only under a time limit. `secondsLeft` is for the search; the finish has its own reserve. */
  readonly clock?: { readonly secondsLeft: number; readonly secondsInAll: number; readonly cores: number };
}

/** A pure function of the trials so far, so that any worker can carry a search on. */
export interface Strategy {
  /** How many trials there will be, where that is known. */
  readonly total?: number;
  /** The next candidates. None means "wait" while a trial is running, and otherwise "done". */
  propose(state: SearchState): Candidate[];
}
