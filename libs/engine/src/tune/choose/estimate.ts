import { asLoss, summarize } from '../../metrics/score.js';
import { predictionWidth } from '../../table/target.js';
import type { Leaders } from '../leaders.js';
import type { Problem } from '../problem.js';
import { type Choice, choose, pickFitting, type Rules, scorerOf } from './choice.js';
import { type ChoiceOptions, chooseRecipe, rulesFor } from './choose-recipe.js';
import { foldScoresOf, makePool, type Pool } from './pool.js';
import { Resampler } from './resampler.js';

/** The score to expect on new data, with its 95% interval. */
export interface Estimate {
  readonly score: number;
  readonly low: number;
  readonly high: number;
}

export interface EstimateOptions extends ChoiceOptions {
  /** Whether the model came from `chooseRecipe`, and not straight from the leaderboard. */
  readonly blends: boolean;
}

/** Predictions scored over all replays, which takes about a fifth of a second. */
const WORK = 8e6;
const REPLAYS = { fewest: 12, most: 100, fewestRows: 600 };
/** About how many passes over the rows each step of a choice takes. */
const PASSES = { scoring: 4, blending: 200, calibration: 40 };
/** What scoring a fold costs before its first row. */
const ROWS_PER_CALL = 50;
const SPREAD = { resamples: 60, mostCells: 20_000 };
const NORMAL_95 = 1.96;

function replay(rules: Rules, { trials }: Leaders, pool: Pool): Choice {
  const contenders = trials.map(({ nodes }, leader) => ({
    nodes,
    foldScores: foldScoresOf(rules.metric, pool, pool.predictions[leader]),
  }));
  return choose(rules, pool, contenders);
}

function meanOf(scores: readonly (number | null)[]): number | null {
  return summarize(scores)?.mean ?? null;
}

/**
 * The whole choice is made again on resampled rows, and judged on the rows left out. What it loses
 * there against the choice that saw them is the optimism of that one's score.
 */
function replayed(
  problem: Problem,
  leaders: Leaders,
  rules: Rules,
): { choice: Choice; optimism: number; deviation: number } {
  const { target } = problem.data;
  const calibrating = rules.adjusts && target.classCount > 0 ? PASSES.calibration : 0;
  const passes =
    leaders.trials.length +
    (PASSES.scoring + calibrating) * predictionWidth(target) +
    rules.bags * PASSES.blending;
  const pool = makePool(problem, leaders, Math.max(REPLAYS.fewestRows, WORK / (REPLAYS.fewest * passes)));
  const choice = replay(rules, leaders, pool);
  if (leaders.trials.length === 1 && calibrating === 0) return { choice, optimism: 0, deviation: 0 };

  const scoreOnLeft = scorerOf(rules.metric, pool, choice);
  const resampler = new Resampler(problem, pool);
  const replays = Math.min(
    REPLAYS.most,
    Math.max(REPLAYS.fewest, WORK / ((pool.rows.length + ROWS_PER_CALL * problem.folds.length) * passes)),
  );
  const changes = Array.from({ length: replays }, () => {
    const { drawn, left } = resampler.next();
    const again = meanOf(scorerOf(rules.metric, pool, replay(rules, leaders, drawn))(left));
    const real = meanOf(scoreOnLeft(left));
    return again === null || real === null ? null : asLoss(rules.metric, again - real);
  });
  const { mean, std } = summarize(changes) ?? { mean: 0, std: 0 };
  return {
    choice,
    optimism: Math.max(0, mean) * resampler.errorRatio,
    deviation: std * resampler.errorRatio,
  };
}

/** How much a fixed choice's score varies with the rows that it is scored on. */
function samplingDeviation(problem: Problem, leaders: Leaders, choice: Choice): number {
  const pool = makePool(problem, leaders, SPREAD.mostCells / Math.sqrt(predictionWidth(problem.data.target)));
  const score = scorerOf(problem.metric, pool, choice);
  const resampler = new Resampler(problem, pool);
  const scores = Array.from({ length: SPREAD.resamples }, () => meanOf(score(resampler.next().left)));
  return (summarize(scores)?.std ?? 0) * resampler.errorRatio;
}

/**
 * Bootstrap bias-corrected cross-validation (Tsamardinos and others, 2018). Null where the metric is
 * undefined on every fold.
 */
export function estimate(problem: Problem, leaders: Leaders, options: EstimateOptions): Estimate | null {
  const { metric } = problem;
  const { select, blends } = options;
  const rules: Rules = blends
    ? rulesFor(problem, leaders, options)
    : { metric, select, bags: 0, adjusts: false, copies: 1, maxNodes: options.maxNodes ?? Infinity };
  const { foldScores } = blends
    ? chooseRecipe(problem, leaders, options)
    : leaders.trials[pickFitting(rules, leaders.trials)];
  const measured = summarize(foldScores);
  if (!measured) return null;

  const { choice, optimism, deviation } = replayed(problem, leaders, rules);
  // Folds that differ by more than their rows explain, as under drift, widen the interval.
  const betweenFolds = measured.std / Math.sqrt(Math.max(1, foldScores.length - 1));
  const margin = NORMAL_95 * Math.max(samplingDeviation(problem, leaders, choice), deviation, betweenFolds);
  const least = metric.spec.name === 'r2' ? -Infinity : 0;
  const possible = (value: number): number =>
    Math.max(least, metric.higherIsBetter ? Math.min(value, 1) : value);
  const score = possible(measured.mean + asLoss(metric, optimism));
  return { score, low: possible(score - margin), high: possible(score + margin) };
}
