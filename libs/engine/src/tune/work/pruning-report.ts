import type { Params } from '../../learn/params.js';
import { pruningPath } from '../../learn/pruning-path.js';
import { summarize } from '../../metrics/score.js';
import type { PruningStep } from '../../model/weakest-links.js';
import { pickContender } from '../choose/pick.js';
import { ALL_ROWS, fitSeed, trainingRows } from '../fit-candidates.js';
import type { Problem } from '../problem.js';
import { problemShape, settingsOf } from '../settings.js';
import { scoreFold } from './score-folds.js';

/** Every step predicts every row once. */
const PATH = { mostPredictions: 4e7, fewestSteps: 50, mostSteps: 2_000 };

export interface PruningReport {
  metric: string;
  higherIsBetter: boolean;
  steps: (PruningStep & { trainScore: number | null; cvScore: number | null; cvStd: number | null })[];
  bestAlpha: number;
  simplestAlpha: number;
}

export function mostPathSteps(rows: number): number {
  return Math.max(PATH.fewestSteps, Math.min(PATH.mostSteps, Math.floor(PATH.mostPredictions / rows)));
}

/** The path of the tree on all rows, which is the tree that a final fit prunes. */
export function pathSteps(problem: Problem, params: Params): PruningStep[] {
  const settings = settingsOf({ algorithm: 'tree', params }, problemShape(problem));
  return pruningPath(problem.data, trainingRows(problem, ALL_ROWS), settings, fitSeed(problem, ALL_ROWS));
}

/**
 * The alpha at which a step is cross-validated. At the last step's own, a fold's tree may keep its first
 * split, and the root alone would win with that split's score. No split gains more than all impurity.
 */
export function scoringAlpha({ folds, data }: Problem, { alpha, leaves, impurity }: PruningStep): number {
  if (leaves > 1) return alpha;
  const fewestRows = Math.min(...folds.map(({ train }) => train.length));
  return (impurity * data.features.rowCount) / fewestRows;
}

/** Keeps both ends. Small trees differ most from their neighbours, so the gaps widen towards the whole tree. */
export function thinned<Step>(steps: readonly Step[], most: number): readonly Step[] {
  if (steps.length <= most) return steps;
  const kept = [];
  for (let left = most - 1, fromRoot = 1; left >= 0; left--) {
    kept.push(steps[steps.length - fromRoot]);
    fromRoot = Math.max(fromRoot + 1, Math.round(fromRoot * (steps.length / fromRoot) ** (1 / left)));
  }
  return kept.reverse();
}

/** A tree's pruning path, with each step's alpha cross-validated. */
export function pruningReport(problem: Problem, params: Params, shouldStop?: () => boolean): PruningReport {
  const { metric, data, folds } = problem;
  const path = thinned(pathSteps(problem, params), mostPathSteps(data.features.rowCount));
  const candidates = path.map((step) => ({
    algorithm: 'tree',
    params: { ...params, ccp_alpha: scoringAlpha(problem, step) },
  }));
  const whole = scoreFold(problem, { candidates, fold: ALL_ROWS, withTrainScore: true, shouldStop });
  const byFold = folds.map((_, fold) =>
    shouldStop?.() ? [] : scoreFold(problem, { candidates, fold, shouldStop }),
  );
  const contenders = path.map(({ leaves }, step) => ({
    nodes: leaves,
    foldScores: byFold.map((results) => results.at(step)?.score ?? null),
  }));
  return {
    metric: metric.spec.name,
    higherIsBetter: metric.higherIsBetter,
    steps: path.map((step, at) => {
      const summary = summarize(contenders[at].foldScores);
      return {
        ...step,
        trainScore: whole[at].trainScore ?? null,
        cvScore: summary?.mean ?? null,
        cvStd: summary?.std ?? null,
      };
    }),
    bestAlpha: path[pickContender(metric, contenders)].alpha,
    simplestAlpha: path[pickContender(metric, contenders, 'simplest')].alpha,
  };
}
