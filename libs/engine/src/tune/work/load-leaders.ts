import { fitCandidates } from '../fit-candidates.js';
import { keptPositions, type Leaders } from '../leaders.js';
import { keptShare } from '../run/keeping.js';
import type { LeaderSummary } from '../run/tasks.js';
import { sharingGroups } from '../settings.js';
import type { Bench } from './bench.js';
import { keptPredictions } from './score-folds.js';

type Gathering = LeaderSummary & { readonly predictions: Float64Array[] };

/** The leaders with their out-of-fold predictions: as kept, or else by fitting their folds again. */
export async function loadLeaders(bench: Bench, summaries: readonly LeaderSummary[]): Promise<Leaders> {
  const { problem, plan } = bench;
  const trials: Gathering[] = [];
  for (const summary of summaries) {
    const kept = (await bench.kept(summary.trial, 'predictions')).filter((bytes) => bytes !== undefined);
    trials.push({
      ...summary,
      predictions: kept.map((bytes) => new Float64Array(new Uint8Array(bytes).buffer)),
    });
  }
  const lacking = trials.filter(({ predictions }) => predictions.length < problem.folds.length);
  for (const group of sharingGroups(lacking, plan.shape)) predictAgain(bench, group);
  const rows = problem.folds.map(({ test }, fold) =>
    keptPositions(problem, fold, keptShare(plan)).map((at) => test[at]),
  );
  return { rows, trials };
}

function predictAgain(bench: Bench, group: readonly Gathering[]): void {
  const { problem, shouldStop } = bench;
  const candidates = group.map(({ candidate }) => candidate);
  problem.folds.forEach(({ test: heldOut }, fold) => {
    const keptOf = keptPredictions(bench, fold);
    fitCandidates(problem, { candidates, fold, heldOut, shouldStop }, ({ variant, predictions }) => {
      group[variant].predictions[fold] = keptOf(predictions);
    });
  });
}
