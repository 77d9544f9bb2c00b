import type { Evaluation } from '#engine/explain/schemas/evaluation.js';
import type { Chart } from '../chart.js';
import { calibrationChart, perClassChart, precisionRecallChart, rocChart } from './classes.js';
import { confusionChart } from './confusion.js';
import { decilesChart, predictionsChart, residualsChart } from './numbers.js';

/** The charts that apply to the task, by name. */
export function evaluationCharts(report: Evaluation): Record<string, Chart> {
  if (report.task === 'regression') {
    return {
      predictions: predictionsChart(report),
      residuals: residualsChart(report),
      deciles: decilesChart(report),
    };
  }
  return {
    confusion: confusionChart(report),
    'per-class': perClassChart(report),
    roc: rocChart(report),
    'precision-recall': precisionRecallChart(report),
    calibration: calibrationChart(report),
  };
}
