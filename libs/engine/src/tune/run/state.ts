import type { Finding } from '../../table/finding.js';
import type { Estimate } from '../choose/estimate.js';
import type { Recipe } from '../recipe.js';
import type { Candidate } from '../search/strategy.js';
import type { Results } from './tasks.js';

export type Phase =
  'new' | 'paths' | 'search' | 'choose' | 'fit' | 'report' | 'succeeded' | 'failed' | 'cancelled';

export interface Choice {
  readonly recipe: Recipe;
  readonly foldScores: readonly (number | null)[];
  /** The best single trial. */
  readonly trial: number;
}

export interface Baseline {
  readonly candidate: Candidate;
  readonly foldScores: readonly (number | null)[];
}

/** Where a job stands, beside its trials and its open tasks. Plain JSON, and small. */
export interface RunState {
  phase: Phase;
  /** How many tasks have been numbered. */
  taskCount: number;
  trialsDone: number;
  trialsTotal: number | null;
  /** Of the search's work, from 0 to 1. */
  fraction: number;
  /** By algorithm: the seconds that its finished fits took, and the prior's guess of them. */
  pace: Record<string, { measured: number; guessed: number }>;
  /** The steps of each pruning path that the request asks for. */
  paths: (readonly number[] | null)[];
  /** Whether the time limit has ended the search. */
  timeIsUp?: boolean;
  /** The leader so far, and in the end the winner. */
  choice?: Choice;
  /** Once the blend has failed, the best single trial stands in. */
  withoutBlend?: boolean;
  /** A final model's nodes over its folds', once one has turned out too large. */
  growth?: number;
  /** A model that is fitted but not yet the job's. */
  staged?: Results['model'] & { readonly recipe: Recipe };
  /** How many tasks were given up on because they killed their workers. */
  killers?: number;
  testScore?: number | null;
  estimate?: Estimate | null;
  baselines: Baseline[];
  findings: Finding[];
  /** Why a report or a trial's model could not be made, by task key. */
  failures: Record<string, string>;
  error?: string;
}

export function initialState(trialsTotal: number | null): RunState {
  return {
    phase: 'new',
    taskCount: 0,
    trialsDone: 0,
    trialsTotal,
    fraction: 0,
    pace: {},
    paths: [],
    baselines: [],
    findings: [],
    failures: {},
  };
}

export function hasEnded({ phase }: RunState): boolean {
  return phase === 'succeeded' || phase === 'failed' || phase === 'cancelled';
}
