import { scoreRows } from '../../metrics/score.js';
import { toBinary } from '../../model/format/binary.js';
import { gather } from '../../table/rows.js';
import { predictionWidth } from '../../table/target.js';
import { smoothLoss } from '../choose/smooth-loss.js';
import { type CandidateFit, type CandidateResult, fitCandidates, trainingRows } from '../fit-candidates.js';
import { keptPositions } from '../leaders.js';
import type { Problem } from '../problem.js';
import { keepsPredictions, keptShare, mayAverageFolds, storedNodes } from '../run/keeping.js';
import type { Fits, TrialOutcome } from '../run/tasks.js';
import { canWin, type FoldResult } from '../run/trial-record.js';
import type { Bench } from './bench.js';

const MOST_TRAINING_ROWS_SCORED = 10_000;

/** The training rows on which `trainScore` is measured: all, or evenly spaced ones. */
function scoredTrainingRows(problem: Problem, fold: number): Uint32Array {
  const rows = trainingRows(problem, fold);
  const count = Math.min(rows.length, MOST_TRAINING_ROWS_SCORED);
  return new Uint32Array(count).map((_, at) => rows[Math.floor((at * rows.length) / count)]);
}

export interface FoldScoring extends Omit<CandidateFit, 'heldOut'> {
  readonly withTrainScore?: boolean;
}

/** Fits and scores candidates on one fold, or on ALL_ROWS, which has only a training score. */
export function scoreFold(
  problem: Problem,
  { withTrainScore, ...fit }: FoldScoring,
  onResult?: (result: CandidateResult) => void,
): FoldResult[] {
  const { metric, data } = problem;
  const start = performance.now();
  const test = problem.folds[fit.fold]?.test ?? new Uint32Array(0);
  const train = withTrainScore ? scoredTrainingRows(problem, fit.fold) : new Uint32Array(0);
  const heldOut = new Uint32Array(test.length + train.length);
  heldOut.set(test);
  heldOut.set(train, test.length);
  const cut = test.length * predictionWidth(data.target);
  const results: Omit<FoldResult, 'seconds'>[] = [];
  fitCandidates(problem, { ...fit, heldOut }, (result) => {
    const { variant, predictions, nodes, rounds } = result;
    const score = test.length > 0 ? scoreRows(metric, data.target, test, predictions.subarray(0, cut)) : null;
    const trainScore = withTrainScore
      ? scoreRows(metric, data.target, train, predictions.subarray(cut))
      : undefined;
    const steers = fit.candidates[variant].role === 'scout';
    const smooth = steers
      ? scoreRows(smoothLoss(metric), data.target, test, predictions.subarray(0, cut))
      : undefined;
    results[variant] = { score, trainScore, smoothLoss: smooth, nodes, rounds };
    onResult?.(result);
  });
  const seconds = (performance.now() - start) / 1000 / results.length;
  return results.map((result) => ({ ...result, seconds }));
}

/** Takes the kept rows' predictions out of those of a fold, whose test rows come first. */
export function keptPredictions(
  { problem, plan }: Pick<Bench, 'problem' | 'plan'>,
  fold: number,
): (predictions: Float64Array) => Float64Array {
  const positions = keptPositions(problem, fold, keptShare(plan));
  return (predictions) => gather(predictions, positions, predictionWidth(problem.data.target));
}

/** A fit that throws fails only its own trials. */
export function scoreFits(bench: Bench, fits: readonly Fits[]): TrialOutcome[] {
  return fits.flatMap(({ folds, trials }) =>
    folds.flatMap((fold): TrialOutcome[] => {
      if (bench.shouldStop()) return [];
      try {
        return scoreTrials(bench, trials, fold).map((result, at) => ({
          trial: trials[at].trial,
          fold,
          result,
        }));
      } catch (error) {
        return trials.map(({ trial }) => ({ trial, fold, error: (error as Error).message }));
      }
    }),
  );
}

function scoreTrials(bench: Bench, trials: Fits['trials'], fold: number): FoldResult[] {
  const { problem, plan, shouldStop } = bench;
  const candidates = trials.map(({ candidate }) => candidate);
  const isFull = canWin(candidates[0]);
  const keptOf = isFull && keepsPredictions(plan) ? keptPredictions(bench, fold) : undefined;
  const keepMember = isFull && mayAverageFolds(plan);
  const withTrainScore = isFull && plan.request.reports.includes('curves');
  return scoreFold(problem, { candidates, fold, keepMember, withTrainScore, shouldStop }, (result) => {
    if (!keptOf) return;
    const isStored = result.fitted && storedNodes(plan, Math.max(result.nodes, 1)) > 0;
    bench.keep({
      trial: trials[result.variant].trial,
      fold,
      predictions: new Uint8Array(keptOf(result.predictions).buffer),
      fitted: isStored ? toBinary(result.fitted) : undefined,
    });
  });
}
