import type { ClassLabel, Model } from '../../model/model.js';
import type { Prepared } from '../prepare/build-problem.js';
import type { Problem } from '../problem.js';
import type { Plan } from '../request/plan.js';
import type { PruningReport } from './pruning-report.js';

/** What a fold of a trial leaves for the end of the search. */
export interface Scratch {
  readonly trial: number;
  readonly fold: number;
  /** The bytes of the kept rows' predictions. */
  readonly predictions: Uint8Array;
  /** The fold's `Fitted`, packed. */
  readonly fitted?: Uint8Array;
}

/** All that work needs from whoever runs it. Each `store` answers with where it has put the thing. */
export interface Bench extends Prepared {
  readonly plan: Plan;
  readonly shouldStop: () => boolean;
  /** The problem with its test rows. */
  refitProblem(): Promise<Problem>;
  /** The job's model. */
  model(): Promise<Model>;
  keep(scratch: Scratch): void;
  /** [folds], with gaps where nothing is kept. */
  kept(trial: number, what: 'predictions' | 'fitted'): Promise<(Uint8Array | undefined)[]>;
  storeModel(model: Model): Promise<unknown>;
  storePruningPath(report: PruningReport): Promise<unknown>;
  /** The header comes first. */
  storeRows(rows: Iterable<readonly ClassLabel[]>): Promise<unknown>;
}
