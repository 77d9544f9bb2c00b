import { positiveOf } from '../../metrics/confusion.js';
import type { Metric, Scored } from '../../metrics/metric.js';
import { rankingSteps } from '../../metrics/ranking.js';
import { metricInfo } from '../../metrics/registry.js';

/**
 * The metrics that the likeliest class does not serve best. Precision and recall are not among them,
 * since an absurd threshold makes either perfect.
 */
const FAVOURS_RARE_CLASSES = new Set(['f1', 'f1_macro', 'balanced_accuracy']);

export function favoursRareClasses({ name }: Metric['spec']): boolean {
  return FAVOURS_RARE_CLASSES.has(name);
}

/** The threshold with the best score, where the metric calls for one and the user gave none. */
export function tuneThreshold({ spec }: Metric, rows: Scored): number | undefined {
  const { ofDecisions } = metricInfo(spec.name);
  if (!ofDecisions || !favoursRareClasses(spec) || rows.classCount !== 2 || spec.threshold !== undefined) {
    return undefined;
  }
  const { thresholds, truePositives, falsePositives } = rankingSteps(rows, positiveOf(spec));
  const last = thresholds.length - 1;
  const [positives, negatives] = [truePositives[last], falsePositives[last]];
  let best: { score: number; threshold?: number } = { score: -Infinity };
  for (let step = 0; step <= last; step++) {
    const [hits, alarms] = [truePositives[step], falsePositives[step]];
    const rest = {
      actual: negatives,
      decided: positives + negatives - hits - alarms,
      right: negatives - alarms,
    };
    const score = ofDecisions([rest, { actual: positives, decided: hits + alarms, right: hits }], 1);
    const threshold = (thresholds[step] + (step < last ? thresholds[step + 1] : 0)) / 2;
    if (score > best.score && threshold > 0) best = { score, threshold };
  }
  return best.threshold;
}
