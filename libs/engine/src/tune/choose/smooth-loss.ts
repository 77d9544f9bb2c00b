import type { Metric } from '../../metrics/metric.js';
import { createMetric } from '../../metrics/registry.js';

/**
 * What stops boosting and weighs an ensemble. For classes it is log loss whatever the job's metric:
 * counts of right answers move in steps, and following them fits noise.
 */
export function smoothLoss(metric: Metric): Metric {
  if (metric.task === 'classification') return createMetric({ name: 'log_loss' });
  return metric.spec.name === 'r2' ? createMetric({ name: 'rmse' }) : metric;
}
