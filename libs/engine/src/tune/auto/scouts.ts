import { derivedColumns } from '../derive/families.js';
import { byLoss } from '../search/sampler.js';
import type { Candidate, SearchSetup, SearchShape, SearchState, Trial } from '../search/strategy.js';
import { MOVES } from './moves.js';
import { paced, treesPerRound } from './pace.js';
import { distance, firstStyle, type Style, styleOf } from './style.js';

/** Scouts run as many folds as score this many rows. */
const SCORED_ROWS = 3000;
const RATE = { slowest: 0.1, fastest: 0.2 };
/** Rows × trees in a round, beyond which scouts learn at a higher rate. */
const CHEAP_ROUND = 50_000;
const MOST_SCOUT_ROUNDS = 1500;
/** Of all the time. */
const LONGEST_SCOUT = 0.1;
/** A move that has failed this often more than it has won is not tried again. */
const MOST_FAILURES = 2;
/** A scout must beat its parent by this share of the loss for its move to count as a win. */
const LEAST_GAIN = 0.001;
const DERIVED = { mostCells: 1e8, secondsPerCell: 1e-7 };

function scoutFolds({ rows, trainRows, folds }: SearchShape): number {
  return Math.min(folds, Math.ceil(SCORED_ROWS / Math.max(1, Math.min(rows - trainRows, rows / 2))));
}

/** Deriving features cannot stop half way, so it must fit the time, and the memory of any machine. */
function canDerive(
  { features = [], secondsPerFold = Infinity }: Candidate,
  { rows, columns }: SearchShape,
): boolean {
  const cells =
    rows *
    derivedColumns(
      features.filter((family) => family !== 'encodings'),
      columns.length,
    );
  return cells <= DERIVED.mostCells && cells * DERIVED.secondsPerCell <= secondsPerFold;
}

export function isScout({ candidate }: Trial): boolean {
  return candidate.role === 'scout';
}

/** The scouts that succeeded, best first. */
export function rankScouts(trials: readonly Trial[]): Trial[] {
  return byLoss(trials.filter((trial) => isScout(trial) && trial.status === 'succeeded'));
}

/** Lower is tried sooner. A move that won is tried again at once, on whatever leads by then. */
function reluctance(move: string, trials: readonly Trial[], evidence: readonly Trial[]): number {
  return trials.reduce((sum, trial) => {
    const { origin } = trial.candidate;
    if (origin?.move !== move) return sum;
    const [loss, before] = [trial, trials[origin.parent]].map((one) =>
      evidence.includes(one) ? one.loss : undefined,
    );
    const won = loss !== undefined && before !== undefined && loss < before - LEAST_GAIN * Math.abs(before);
    return won ? Math.min(sum, 0) - 0.5 : Math.max(sum, 0) + 1;
  }, 0);
}

/** Quick boosting at a high rate, on as few folds as tell styles apart: a hill climb from the best so far. */
export function nextScout(
  setup: SearchSetup,
  { trials, clock }: SearchState,
  evidence: readonly Trial[],
): Candidate | undefined {
  const { shape } = setup;
  const folds = scoutFolds(shape);
  const rate = RATE.slowest * Math.sqrt(Math.max(1, (shape.trainRows * treesPerRound(shape)) / CHEAP_ROUND));
  const scout = (style: Style): Candidate => ({
    ...paced(setup, style, Math.min(rate, RATE.fastest), MOST_SCOUT_ROUNDS),
    role: 'scout',
    foldCount: folds < shape.folds ? folds : undefined,
    secondsPerFold: clock && (LONGEST_SCOUT * clock.secondsInAll) / Math.ceil(folds / clock.cores),
  });
  const tried = trials.filter(isScout).map(({ candidate }) => styleOf(candidate));
  if (tried.length === 0) return scout(firstStyle(shape));

  const leader = rankScouts(evidence).at(0) ?? trials.filter(isScout)[0];
  const from = styleOf(leader.candidate);
  return Object.entries(MOVES)
    .map(([move, step]) => ({
      move,
      candidate: scout(step(from, shape)),
      wait: reluctance(move, trials, evidence),
    }))
    .filter(
      ({ candidate, wait }) =>
        wait < MOST_FAILURES &&
        canDerive(candidate, shape) &&
        tried.every((style) => distance(style, styleOf(candidate)) > 0),
    )
    .sort((a, b) => a.wait - b.wait)
    .map(({ move, candidate }) => ({ ...candidate, origin: { move, parent: trials.indexOf(leader) } }))
    .at(0);
}
