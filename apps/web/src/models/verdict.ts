import { formatNumber, formatPercent } from '#charts/format.js';
import type { Job } from '#contracts/jobs.js';

const MEANINGS: Partial<Record<string, string>> = {
  rmse: "A typical error, in the target's own units; large misses count most.",
  mae: "The average error, in the target's own units.",
  r2: "The share of the target's variation that it explains; 1 is perfect.",
  log_loss: 'How far its probabilities are from what happens; 0 is perfect.',
  brier: 'The squared error of its probabilities; 0 is perfect.',
  accuracy: 'The share of rows that it gets right.',
  balanced_accuracy: 'The share that it gets right, with every class counting alike.',
  roc_auc: 'How well it ranks rows; 0.5 is chance and 1 is perfect.',
  precision: 'The share of the rows that it flags that deserve it.',
  recall: 'The share of the rows to be found that it finds.',
};

export function meaningOf({ metric, higherIsBetter }: Pick<Job, 'metric' | 'higherIsBetter'>): string {
  return MEANINGS[metric] ?? `${higherIsBetter ? 'Higher' : 'Lower'} is better.`;
}

const RIVALS: Partial<Record<string, string>> = {
  constant: 'giving every row the same answer',
  linear: 'a linear model',
};

export interface Expectation {
  readonly score: number;
  readonly low: number;
  readonly high: number;
}

/** A baseline within the expected range is called a draw, however the two scores are ordered. */
export function verdict(
  expected: Expectation,
  baseline: Job['baselines'][number],
  higherIsBetter: boolean,
): string {
  const rival = `${RIVALS[baseline.algorithm] ?? baseline.algorithm} (${formatNumber(baseline.cvScore)})`;
  if (baseline.cvScore >= expected.low && baseline.cvScore <= expected.high)
    return `About as good as ${rival}.`;
  if (expected.score > baseline.cvScore !== higherIsBetter) return `Worse than ${rival}.`;
  if (higherIsBetter) return `Better than ${rival}.`;
  return `${formatPercent(1 - expected.score / baseline.cvScore)} less error than ${rival}.`;
}
