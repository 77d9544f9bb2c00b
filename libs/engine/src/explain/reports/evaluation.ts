import { confusionMatrix, positiveOf, tallyClasses } from '../../metrics/confusion.js';
import type { Metric, Scored } from '../../metrics/metric.js';
import { averagePrecision, rankingSteps, rocAuc } from '../../metrics/ranking.js';
import { createMetric, METRIC_NAMES, metricInfo } from '../../metrics/registry.js';
import type { Model } from '../../model/model.js';
import { allRows } from '../../table/rows.js';
import type { ClassCurves, ClassEvaluation, Evaluation, NumberEvaluation } from '../schemas/evaluation.js';
import { calibrationEnds, decileEnds, groupByPrediction } from './prediction-groups.js';
import { affordable, metricFields, sampleRows } from './sample.js';

const MOST_POINTS = { curves: 4000, curve: 200, residuals: 1000 };
/** Metrics that suit only some targets are listed when they are the job's own. */
const SPECIAL_METRICS = /deviance|pinball/;

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function rowsToEvaluate({ classes }: Model): number {
  return affordable(1e6, Math.max(classes.length, 1), 5000, 200_000);
}

export function evaluationReport(
  model: Model,
  metric: Metric,
  rows: Scored,
  measuredOn: Evaluation['measuredOn'],
): Evaluation {
  const { positiveClass, threshold } = model;
  const names = METRIC_NAMES.filter((name) => {
    const { task, twoClassesOnly } = metricInfo(name);
    const suits = !(twoClassesOnly && rows.classCount > 2) && !SPECIAL_METRICS.test(name);
    return name === metric.spec.name || (task === model.task && suits);
  });
  const metrics = Object.fromEntries(
    names.map((name) => [name, createMetric({ ...metric.spec, name, positiveClass, threshold }).score(rows)]),
  );
  const common = {
    target: model.target,
    ...metricFields(metric),
    measuredOn,
    rows: rows.actual.length,
    metrics,
  };
  if (model.task === 'regression') return { task: model.task, ...common, ...describeErrors(rows) };
  return { task: model.task, ...common, ...describeClasses(model, rows) };
}

function describeErrors(rows: Scored): Pick<NumberEvaluation, 'residuals' | 'deciles'> {
  const { actual, predicted } = rows;
  return {
    residuals: Array.from(sampleRows(actual.length, MOST_POINTS.residuals), (row) => ({
      predicted: predicted[row],
      actual: actual[row],
      residual: actual[row] - predicted[row],
    })),
    deciles: groupByPrediction(rows, predicted, decileEnds).map(
      ({ predicted: expected, ...rest }, group) => ({
        decile: group + 1,
        expected,
        ...rest,
      }),
    ),
  };
}

function describeClasses(
  model: Model,
  rows: Scored,
): Pick<ClassEvaluation, 'classes' | 'confusion' | 'perClass' | 'curves'> {
  const { classes } = model;
  const matrix = confusionMatrix(rows, model);
  const shown = classes.length === 2 ? [positiveOf(model)] : [...classes.keys()];
  const points = affordable(MOST_POINTS.curves, shown.length, 20, MOST_POINTS.curve);
  return {
    classes: [...classes],
    confusion: classes.map((_, k) =>
      Array.from(matrix.subarray(k * classes.length, (k + 1) * classes.length)),
    ),
    perClass: tallyClasses(rows, model).map(({ actual, decided, right }, k) => ({
      class: classes[k],
      support: actual,
      precision: ratio(right, decided),
      recall: ratio(right, actual),
      f1: ratio(2 * right, actual + decided),
    })),
    curves: shown.map((k) => ({ class: classes[k], ...curvesOfClass(rows, k, points) })),
  };
}

function curvesOfClass(rows: Scored, k: number, points: number): Omit<ClassCurves, 'class'> {
  const actual = rows.actual.map((value) => +(value === k));
  const chances = actual.map((_, row) => rows.predicted[row * rows.classCount + k]);
  // Only the second of the two columns is read.
  const predicted = new Float64Array(2 * chances.length).map((_, cell) => chances[cell >> 1]);
  const againstRest: Scored = { actual, predicted, classCount: 2, weights: rows.weights };
  const { thresholds, truePositives, falsePositives } = rankingSteps(againstRest, 1);
  const [positives, negatives] = [truePositives, falsePositives].map((sums) => sums[sums.length - 1]);
  // Points are spaced along the ROC curve, so that a rare class's steep start is not skipped.
  const place = (step: number): number =>
    Math.floor((points / 2) * (truePositives[step] / positives + falsePositives[step] / negatives));
  const isDefined = positives > 0 && negatives > 0;
  const steps = Array.from(allRows(isDefined ? thresholds.length : 0)).filter(
    (step) =>
      truePositives[step] + falsePositives[step] > 0 &&
      (step === 0 || step === thresholds.length - 1 || place(step) > place(step - 1)),
  );
  const roc = steps.map((step) => ({
    falsePositiveRate: falsePositives[step] / negatives,
    truePositiveRate: truePositives[step] / positives,
  }));
  return {
    rocAuc: isDefined ? rocAuc(againstRest, { name: 'roc_auc' }) : null,
    averagePrecision: isDefined ? averagePrecision(againstRest, { name: 'average_precision' }) : null,
    roc: isDefined ? [{ falsePositiveRate: 0, truePositiveRate: 0 }, ...roc] : [],
    precisionRecall: steps.map((step) => ({
      threshold: thresholds[step],
      recall: truePositives[step] / positives,
      precision: truePositives[step] / (truePositives[step] + falsePositives[step]),
    })),
    calibration: groupByPrediction(againstRest, chances, calibrationEnds),
  };
}
