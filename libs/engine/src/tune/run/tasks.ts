import type { Finding } from '../../table/finding.js';
import type { ChosenRecipe } from '../choose/choose-recipe.js';
import type { Estimate } from '../choose/estimate.js';
import type { Recipe } from '../recipe.js';
import type { Candidate } from '../search/strategy.js';
import type { FoldResult } from './trial-record.js';

export interface NumberedCandidate {
  readonly trial: number;
  readonly candidate: Candidate;
}

/** Folds of trials that share their fits. */
export interface Fits {
  readonly group: number;
  readonly folds: readonly number[];
  readonly trials: readonly NumberedCandidate[];
}

/** A leading trial without its predictions, which are scratch data. */
export interface LeaderSummary extends NumberedCandidate {
  readonly foldScores: readonly (number | null)[];
  readonly nodes: number;
  readonly rounds: number;
}

/** Plain JSON. Doing it twice gives the same outcome, but for the seconds. */
export type Work =
  | {
      readonly kind: 'path';
      readonly index: number;
      readonly candidate: Candidate;
      readonly mostSteps: number;
    }
  | { readonly kind: 'folds'; readonly fits: readonly Fits[] }
  | { readonly kind: 'baseline'; readonly candidate: Candidate }
  | { readonly kind: 'inspect' }
  | { readonly kind: 'blend'; readonly leaders: readonly LeaderSummary[] }
  | { readonly kind: 'estimate'; readonly leaders: readonly LeaderSummary[] }
  | { readonly kind: 'model'; readonly recipe: Recipe }
  | { readonly kind: 'pruning-path'; readonly candidate: Candidate }
  | { readonly kind: 'reports' }
  | { readonly kind: 'train-scores'; readonly trials: readonly NumberedCandidate[] }
  | { readonly kind: 'predictions'; readonly recipe: Recipe };

export type WorkOf<Kind extends Work['kind']> = Extract<Work, { kind: Kind }>;

export interface Task {
  /** Unique within the job. */
  readonly key: string;
  readonly work: Work;
  /** A guess, on one core. */
  readonly seconds: number;
  /** A guess, beside the shared table. */
  readonly bytes: number;
  /** When the task must end with what it has, in seconds from the job's start. */
  readonly stopAt?: number;
}

export type TrialOutcome = { readonly trial: number; readonly fold: number } & (
  { readonly result: FoldResult } | { readonly error: string }
);

export interface FittedModel {
  readonly nodes: number;
  /** How many of the recipe's parts it holds. */
  readonly parts: number;
  readonly testScore: number | null;
  /** Whether the time limit cut it short. */
  readonly interrupted: boolean;
  /** Whether the time limit left the test rows out of it after all. */
  readonly refitSkipped?: boolean;
}

/** What each kind of work yields. Where whoever runs it stores bulk data, `stored` says where. */
export interface Results {
  path: { readonly alphas: readonly number[]; readonly steps: number };
  folds: readonly TrialOutcome[];
  baseline: readonly (number | null)[];
  inspect: readonly Finding[];
  blend: ChosenRecipe;
  estimate: Estimate | null;
  model: FittedModel & { readonly stored: unknown };
  'pruning-path': { readonly stored: unknown };
  reports: null;
  'train-scores': readonly { readonly trial: number; readonly scores: readonly (number | null)[] }[];
  predictions: { readonly stored: unknown };
}

/** `stopped`: its time ran out before it had anything to show. */
export type Outcome<Kind extends Work['kind'] = Work['kind']> =
  | { readonly result: Results[Kind] }
  | { readonly error: string; readonly killedWorkers?: boolean }
  | { readonly stopped: true };
