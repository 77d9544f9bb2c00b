import type { Metric } from '../../metrics/metric.js';
import { asLoss, summarize } from '../../metrics/score.js';

export interface Contender {
  readonly foldScores: readonly (number | null)[];
  readonly nodes: number;
}

/** Lower is better, and worst where no fold has a score. */
export function meanLoss(
  metric: Pick<Metric, 'higherIsBetter'>,
  foldScores: Contender['foldScores'],
): number {
  const summary = summarize(foldScores);
  return summary ? asLoss(metric, summary.mean) : Number.MAX_VALUE;
}

/** Of the mean over the folds that have a score. */
export function standardError(foldScores: Contender['foldScores']): number {
  const folds = foldScores.filter((score) => score !== null).length;
  return (summarize(foldScores)?.std ?? 0) / Math.sqrt(Math.max(folds - 1, 1));
}

/** The index of the best, or of the one with the fewest nodes within a standard error of the best. */
export function pickContender(
  metric: Pick<Metric, 'higherIsBetter'>,
  contenders: readonly Contender[],
  select: 'best' | 'simplest' = 'best',
): number {
  const ranked = contenders
    .map((contender, index) => ({ ...contender, index, loss: meanLoss(metric, contender.foldScores) }))
    .sort((a, b) => a.loss - b.loss);
  const [best] = ranked;
  if (select === 'best') return best.index;
  const error = standardError(best.foldScores);
  return ranked.filter(({ loss }) => loss <= best.loss + error).sort((a, b) => a.nodes - b.nodes)[0].index;
}
