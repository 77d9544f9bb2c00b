import type { ClassCurves, ClassEvaluation } from '#engine/explain/schemas/evaluation.js';
import { dot, ruleY, type Markish } from '@observablehq/plot';
import { rowsFor, shareAxis } from '../axes.js';
import { noteOnLeading, rowOf } from '../bars.js';
import type { Chart } from '../chart.js';
import { formatNumber, formatPercent } from '../format.js';
import { shortenerOf } from '../names.js';
import { BLUE, GREEN, GREY, seriesColor } from '../palette.js';
import { diagonal, guideEntry, hoverMarks, legendOf, seriesMarks, type Point } from '../series.js';
import { commonestClasses } from './confusion.js';

const MOST_CURVES = 10;

export function perClassChart(report: ClassEvaluation): Chart {
  const rows = commonestClasses(report).map((index) => report.perClass[index]);
  const names = rows.map((row) => String(row.class));
  const dots = (measure: 'recall' | 'precision', fill: string, r: number): Markish =>
    dot(rows, {
      y: rowOf,
      x: measure,
      fill,
      r,
      title: (row: (typeof rows)[number]) => `${row.class}: ${measure} ${formatNumber(row[measure], 3)}`,
    });
  return {
    title: 'Recall and precision by class',
    caption:
      "Recall is the share of a class's rows that are found. Precision is the share of its predictions that are right." +
      noteOnLeading(rows.length, report.classes.length, 'class', 'classes'),
    legend: [
      { label: 'Recall', color: GREEN, symbol: 'dot' },
      { label: 'Precision', color: BLUE, symbol: 'dot' },
    ],
    plot: (width) => ({
      ...rowsFor('Class', names, width),
      x: shareAxis('Recall and precision'),
      marks: [
        ruleY(rows, { y: rowOf, stroke: GREY, strokeOpacity: 0.25 }),
        dots('recall', GREEN, 6),
        dots('precision', BLUE, 4),
      ],
    }),
  };
}

interface CurveKind {
  readonly title: string;
  readonly caption: string;
  readonly axes: readonly [string, string];
  /** What it means to lie on the diagonal, if anything. */
  readonly diagonal?: string;
  points(curves: ClassCurves): Point[];
  summary?(curves: ClassCurves): string;
}

/** Of many classes, those that are told apart worst are the ones worth a look. */
function hardest(curves: readonly ClassCurves[]): ClassCurves[] {
  if (curves.length <= MOST_CURVES) return [...curves];
  return curves
    .toSorted((a, b) => (a.averagePrecision ?? 2) - (b.averagePrecision ?? 2))
    .slice(0, MOST_CURVES);
}

function curveChart({ curves }: ClassEvaluation, kind: CurveKind): Chart {
  const short = shortenerOf(curves.map((curve) => String(curve.class)));
  const series = hardest(curves).map((curve, index) => ({
    label: [short(String(curve.class), 160), kind.summary?.(curve)].filter(Boolean).join(' · '),
    color: seriesColor(index),
    points: kind.points(curve),
  }));
  const [across, up] = kind.axes;
  const describe = ({ x, y }: Point): string =>
    `${across}: ${formatPercent(+x)}\n${up}: ${formatPercent(y ?? 0)}`;
  return {
    title: kind.title,
    caption:
      kind.caption +
      (series.length < curves.length
        ? ` It shows the hardest ${series.length} of ${curves.length} classes.`
        : ''),
    legend: [...legendOf(series), ...(kind.diagonal ? [guideEntry(kind.diagonal)] : [])],
    plot: () => ({
      x: shareAxis(across),
      y: shareAxis(up),
      marks: [kind.diagonal ? diagonal(0, 1) : null, ...seriesMarks(series), ...hoverMarks(series, describe)],
    }),
  };
}

export function rocChart(report: ClassEvaluation): Chart {
  return curveChart(report, {
    title: 'ROC curve',
    caption: 'Hits against false alarms as the threshold falls. The nearer the top left, the better.',
    axes: ['False positive rate', 'True positive rate'],
    diagonal: 'Chance',
    points: ({ roc }) => roc.map((point) => ({ x: point.falsePositiveRate, y: point.truePositiveRate })),
    summary: ({ rocAuc }) => `AUC ${formatNumber(rocAuc, 3)}`,
  });
}

export function precisionRecallChart(report: ClassEvaluation): Chart {
  return curveChart(report, {
    title: 'Precision against recall',
    caption: 'What finding more of a class costs in precision. The nearer the top right, the better.',
    axes: ['Recall', 'Precision'],
    points: ({ precisionRecall }) =>
      precisionRecall.map(({ recall, precision }) => ({ x: recall, y: precision })),
    summary: ({ averagePrecision }) => `AP ${formatNumber(averagePrecision, 3)}`,
  });
}

export function calibrationChart(report: ClassEvaluation): Chart {
  return curveChart(report, {
    title: 'Calibration',
    caption: 'On the diagonal, what the model calls 70% likely happens 70% of the time.',
    axes: ['Predicted probability', 'Actual share'],
    diagonal: 'Perfectly calibrated',
    points: ({ calibration }) => calibration.map(({ predicted, actual }) => ({ x: predicted, y: actual })),
  });
}
