import { fitOne, type FitRequest, type FitResult, type Learner } from '../../learn/learner.js';
import type { Params } from '../../learn/params.js';
import type { Fold } from '../../metrics/folds.js';
import { deriveSeed } from '../../table/random.js';
import { smoothLoss } from '../choose/smooth-loss.js';
import type { Problem } from '../problem.js';
import { type Watch, watchRounds } from './watch.js';

const PARTS = 5;
const FEWEST_WATCHED_ROWS = 20;
/** For a table too small to spare a row, in rounds × learning rate. */
const UNWATCHED_LENGTH = 2;

export interface Watching extends Omit<Watch, 'loss' | 'parts'> {
  readonly problem: Problem;
  readonly learner: Learner;
  readonly request: Omit<FitRequest, 'variants'>;
  /** The fold's test rows; none for the fit on all rows. */
  readonly test?: Uint32Array;
  /** Parts the training rows, if they can be parted. */
  readonly setAside: () => Fold | undefined;
}

/** None where the test rows cannot judge each other: in time order, some would be in the future. */
function partsOf({ problem: { groups, times, seed }, test }: Watching): Uint32Array[] {
  if (!test || times || test.length < FEWEST_WATCHED_ROWS) return [];
  const partOf = (row: number): number => (deriveSeed(seed, groups ? groups[row] : row) >>> 0) % PARTS;
  const parts = Array.from({ length: PARTS }, (_, part) => test.filter((row) => partOf(row) === part));
  return parts.filter((rows) => rows.length > 0);
}

/** Stops on the fold's test rows where it can, which costs no training rows, and else on rows set aside. */
export function fitWatched(watching: Watching, params: Params): FitResult {
  const { problem, learner, request, test } = watching;
  const loss = smoothLoss(problem.metric);
  const parts = partsOf(watching);
  if (parts.length > 1) return watchRounds(learner, params, request, { ...watching, loss, parts });

  const fixed = (rounds: number): FitResult =>
    fitOne(learner, { ...params, n_estimators: Math.min(rounds, Number(params.n_estimators)) }, request);
  const split = watching.setAside();
  if (!split) return fixed(Math.ceil(UNWATCHED_LENGTH / Number(params.learning_rate)));
  const result = watchRounds(
    learner,
    params,
    { ...request, rows: split.train },
    { ...watching, loss, parts: [split.test] },
  );
  return test || result.interrupted ? result : fixed(result.rounds);
}
