import type { NumberEvaluation } from '#engine/explain/schemas/evaluation.js';
import { dot, ruleY, type Markish } from '@observablehq/plot';
import { numberAxis, wholeAxis } from '../axes.js';
import type { Chart } from '../chart.js';
import { formatNumber } from '../format.js';
import { BLUE, GREEN } from '../palette.js';
import { diagonal, GUIDE, guideEntry, hoverMarks, legendOf, seriesMarks } from '../series.js';

function rowDots({ residuals }: NumberEvaluation, y: 'actual' | 'residual'): Markish {
  return dot(residuals, {
    x: 'predicted',
    y,
    fill: GREEN,
    r: 2.4,
    fillOpacity: residuals.length > 500 ? 0.35 : 0.6,
  });
}

export function predictionsChart(report: NumberEvaluation): Chart {
  const predicted = report.residuals.map((row) => row.predicted);
  return {
    title: 'Actual against predicted',
    caption: 'A dot is a held-out row. The nearer the line, the better it was predicted.',
    legend: [{ label: 'Row', color: GREEN, symbol: 'dot' }, guideEntry('Exactly right')],
    plot: () => ({
      x: numberAxis(`Predicted ${report.target}`, { nice: true, ticks: 6 }),
      y: numberAxis(`Actual ${report.target}`, { nice: true }),
      marks: [rowDots(report, 'actual'), diagonal(Math.min(...predicted), Math.max(...predicted))],
    }),
  };
}

export function residualsChart(report: NumberEvaluation): Chart {
  return {
    title: 'Residuals',
    caption: 'A bend is a pattern that the model misses. A funnel shows where it is less sure.',
    legend: [{ label: 'Row', color: GREEN, symbol: 'dot' }, guideEntry('No error')],
    plot: () => ({
      x: numberAxis(`Predicted ${report.target}`, { nice: true, ticks: 6 }),
      y: numberAxis('Actual − predicted', { nice: true }),
      marks: [rowDots(report, 'residual'), ruleY([0], GUIDE)],
    }),
  };
}

export function decilesChart({ deciles, target }: NumberEvaluation): Chart {
  const series = [
    { label: 'Expected', color: BLUE, points: deciles.map((row) => ({ x: row.decile, y: row.expected })) },
    { label: 'Actual', color: GREEN, points: deciles.map((row) => ({ x: row.decile, y: row.actual })) },
  ];
  return {
    title: 'Actual against expected',
    caption: 'Rows in ten groups, from the lowest predictions to the highest. The two lines should agree.',
    legend: legendOf(series),
    plot: () => ({
      x: wholeAxis('Decile of the prediction'),
      y: numberAxis(`Mean ${target}`, { nice: true }),
      marks: [...seriesMarks(series), ...hoverMarks(series, ({ y }) => formatNumber(y))],
    }),
  };
}
