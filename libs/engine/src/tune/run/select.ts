import { asLoss, summarize } from '../../metrics/score.js';
import { type Contender, pickContender } from '../choose/pick.js';
import type { Run } from './run.js';
import { canWin, foldMean, foldScoresOf, type TrialRecord } from './trial-record.js';

/** The winner among `contenders`, which come best first; none if all are too large. */
export function select<One extends Contender>(
  { plan, state, direction }: Run,
  contenders: readonly One[],
): One | undefined {
  const { select: rule, maxNodes = Infinity } = plan.request.search;
  const allowed = contenders.filter(({ nodes }) => nodes * (state.growth ?? 1) <= maxNodes);
  return rule === 'simplest' && allowed.length > 0
    ? allowed[pickContender(direction, allowed, rule)]
    : allowed.at(0);
}

type Scores = Contender['foldScores'];

/** How far one trial's score is above another's on each fold where both have one. */
export function foldGaps(scores: Scores, others: Scores): Scores {
  return scores.map((score, fold) => (score === null || others[fold] === null ? null : score - others[fold]));
}

/** The trial that will probably win, judged on the folds that are done. */
export function likelyWinner(run: Run): TrialRecord | undefined {
  const alive = run.trials.filter(
    ({ status, candidate }) => canWin(candidate) && (status === 'running' || status === 'succeeded'),
  );
  if (alive.length <= 1) return alive.at(0);
  const done = ({ folds }: TrialRecord): number => folds.filter(Boolean).length;
  const yardstick = foldScoresOf(alive.reduce((most, other) => (done(other) > done(most) ? other : most)));
  // Folds differ in difficulty, so each trial is measured against the same one, fold by fold.
  const contenders = alive.flatMap((record) => {
    const lead = summarize(foldGaps(foldScoresOf(record), yardstick))?.mean;
    if (lead === undefined) return [];
    const foldScores = yardstick.map((score) => (score === null ? null : score + lead));
    return [{ record, loss: asLoss(run.direction, lead), foldScores, nodes: foldMean(record, 'nodes') ?? 0 }];
  });
  return select(
    run,
    contenders.sort((a, b) => a.loss - b.loss),
  )?.record;
}
