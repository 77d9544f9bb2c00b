import type { Candidate, SearchSetup, SearchShape, SearchState, Trial } from '../search/strategy.js';
import type { Style } from './style.js';

const MOST_ROUNDS = 10_000;
export const FASTEST_RATE = 0.3;
/** The share of `maxNodes` that one part of an ensemble may take. */
const PART_SHARE = 0.5;
/** A model smaller than this does better as one fit than as a share for each fold. */
const FEWEST_NODES_TO_AVERAGE = 50_000;
/** Under a cap on nodes, trees shrink before there are fewer rounds than this. */
const FEWEST_ROUNDS = 30;
/** In rounds × learning rate. Any fewer, and boosting has hardly left the mean. */
const SHORTEST_PATH = 3;

export function treesPerRound({ classCount }: SearchShape): number {
  return classCount > 2 ? classCount : 1;
}

/** The most nodes that one fold's model may have. */
export function nodesPerFold({ maxNodes = Infinity, ensemble, shape }: SearchSetup): number {
  if (ensemble && maxNodes >= FEWEST_NODES_TO_AVERAGE) return (PART_SHARE * maxNodes) / shape.folds;
  return (maxNodes * shape.trainRows) / shape.rows;
}

/** A watched boosting candidate that cannot outgrow `maxNodes`. */
export function paced(
  setup: SearchSetup,
  { params, features }: Style,
  rate: number,
  mostRounds = MOST_ROUNDS,
): Candidate {
  const mostNodes = Math.floor(nodesPerFold(setup));
  const nodesPerOutput = mostNodes / treesPerRound(setup.shape);
  const leaves = Math.max(
    2,
    Math.min(Number(params.max_leaf_nodes), Math.floor(nodesPerOutput / FEWEST_ROUNDS / 2)),
  );
  const roundsInRoom = Math.max(1, nodesPerOutput / (2 * leaves - 1));
  const learning_rate = Number(Math.max(rate, Math.min(1, SHORTEST_PATH / roundsInRoom)).toPrecision(2));
  // Trees often stay short of their most leaves, so the count of nodes decides, not this.
  const n_estimators = Math.min(mostRounds, Math.ceil(3 * roundsInRoom));
  return {
    algorithm: 'boosting',
    params: { ...params, max_leaf_nodes: leaves, learning_rate, n_estimators },
    features,
    watched: true,
    mostNodes: Number.isFinite(mostNodes) ? mostNodes : undefined,
  };
}

export function foldsOf({ candidate }: Trial, { folds }: SearchShape): number {
  return candidate.foldCount ?? folds;
}

export function foldsLeft(trial: Trial, shape: SearchShape): number {
  if (trial.status !== 'running') return 0;
  return foldsOf(trial, shape) - (trial.foldLosses?.filter((loss) => loss !== null).length ?? 0);
}

/** The seconds that each core has left once the running trials are done. Infinite without a clock. */
export function secondsToSpend({ trials, clock }: SearchState, shape: SearchShape): number {
  if (!clock) return Infinity;
  const owed = trials.reduce((sum, trial) => {
    const left = foldsLeft(trial, shape);
    const done = foldsOf(trial, shape) - left;
    const each =
      done > 0 && trial.fitSeconds ? trial.fitSeconds / done : (trial.candidate.expectedSeconds ?? 0);
    return sum + each * left;
  }, 0);
  return clock.secondsLeft - owed / clock.cores;
}
