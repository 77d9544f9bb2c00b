import type { Params, ParamValue } from '../../learn/params.js';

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
}

export interface Trial {
  readonly candidate: Candidate;
  readonly status: 'running' | 'succeeded' | 'failed';
  /** The mean fold score, signed so that lower is better. */
  readonly loss?: number;
  /** Summed over folds. */
  readonly fitSeconds?: number;
}

export interface SearchState {
  /** Every trial so far, in the order of proposal. */
  readonly trials: readonly Trial[];
  /** The most candidates wanted now. What is proposed, and in which order, must not depend on it. */
  readonly room: number;
  /** Only under a time limit. */
  readonly clock?: { readonly secondsLeft: number; readonly secondsInAll: number; readonly cores: number };
}

/** A pure function of the trials so far, so that any worker can carry a search on. */
export interface Strategy {
  /** How many trials there will be, where that is known. */
  readonly total?: number;
  /** The next candidates. None means "wait" while a trial is running, and otherwise "done". */
  propose(state: SearchState): Candidate[];
}
