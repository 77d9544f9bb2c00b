import { predictionWidth } from '../../table/target.js';
import type { Leader, Leaders } from '../leaders.js';
import type { Problem } from '../problem.js';
import type { Recipe } from '../recipe.js';
import type { Candidate } from '../search/strategy.js';
import { bagsFor } from './blend.js';
import { choose, type Rules, scorerOf } from './choice.js';
import { foldScoresOf, makePool } from './pool.js';

/** More predictions than this change the choice little, and the user is waiting. */
const MOST_ROWS = 30_000;
const MOST_CELLS = 200_000;

export interface ChoiceOptions {
  readonly ensemble: boolean;
  readonly maxNodes?: number;
  readonly select?: 'best' | 'simplest';
  /** Whether the fold models were kept. */
  readonly mayAverage?: boolean;
}

export interface ChosenRecipe {
  readonly recipe: Recipe;
  /** [folds] */
  readonly foldScores: (number | null)[];
}

/** How many times as many rows there are in all as in a fold's training. */
function refitGrowth({ folds, data }: Problem): number {
  return (data.features.rowCount * folds.length) / folds.reduce((sum, { train }) => sum + train.length, 0);
}

export function rulesFor(
  problem: Problem,
  { trials }: Leaders,
  options: ChoiceOptions,
): Rules & { averages: boolean } {
  const { ensemble, maxNodes = Infinity, select, mayAverage = false } = options;
  const folds = problem.folds.length;
  const leader = trials.find(({ nodes }) => nodes * refitGrowth(problem) <= maxNodes) ?? trials[0];
  // No time-ordered fold learns from the latest rows, which matter most.
  const averages = mayAverage && ensemble && !problem.times && leader.nodes * folds <= maxNodes;
  const bags = ensemble ? bagsFor(problem.data.features.rowCount) : 0;
  const copies = averages ? folds : refitGrowth(problem);
  return { metric: problem.metric, select, bags, adjusts: true, copies, maxNodes, averages };
}

/** A refit has no rows to stop on, so it runs for as many rounds as the folds found best. */
function settled({ candidate, rounds }: Leader): Candidate {
  if (!candidate.watched) return candidate;
  const params = { ...candidate.params, n_estimators: Math.max(1, Math.round(rounds)) };
  return { algorithm: candidate.algorithm, params, features: candidate.features };
}

/** Blends the leaders, calibrates the blend and tunes its threshold, each only where it helps. */
export function chooseRecipe(problem: Problem, leaders: Leaders, options: ChoiceOptions): ChosenRecipe {
  const { metric, data } = problem;
  const rules = rulesFor(problem, leaders, options);
  const pool = makePool(problem, leaders, Math.min(MOST_ROWS, MOST_CELLS / predictionWidth(data.target)));
  const choice = choose(rules, pool, leaders.trials);
  const { calibration, threshold } = choice;
  const blend = [...choice.blend].sort(([, a], [, b]) => b - a);
  const parts = blend.map(([index, weight]) => {
    const leader = leaders.trials[index];
    const candidate = rules.averages ? leader.candidate : settled(leader);
    return { trial: leader.trial, candidate, weight };
  });

  // The pool may be a sample. Its gain over the main part carries over to that part's score on all rows.
  const [[main]] = blend;
  const onSample = foldScoresOf(metric, pool, pool.predictions[main]);
  const foldScores = scorerOf(metric, pool, choice)().map((score, fold) => {
    const [whole, sampled] = [leaders.trials[main].foldScores[fold], onSample[fold]];
    if (score === null || whole === null || sampled === null) return score ?? whole;
    return carriedOver(metric.higherIsBetter, whole, sampled, score);
  });
  const recipe: Recipe = {
    parts,
    calibration: calibration && { ...calibration, intercepts: [...calibration.intercepts] },
    threshold,
    averagesFolds: rules.averages,
  };
  return { recipe, foldScores };
}

/** Changes `score` as `from` changed into `to`, in proportion to its distance from a perfect score. */
function carriedOver(higherIsBetter: boolean, score: number, from: number, to: number): number {
  const perfect = higherIsBetter ? 1 : 0;
  if (to === from || from === perfect) return score + (to - from);
  return perfect + ((score - perfect) * (to - perfect)) / (from - perfect);
}
