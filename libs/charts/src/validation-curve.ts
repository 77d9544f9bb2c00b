import type { ValidationCurve } from '#contracts/job-reports.js';
import { numberAxis, spansDecades, wholeAxis } from './axes.js';
import type { Chart } from './chart.js';
import { across, columnAxis } from './dependence/column-axis.js';
import { formatNumber, formatParam, spoken } from './format.js';
import { GREEN, GREY } from './palette.js';
import { scoreLabel } from './scores.js';
import { hoverMarks, legendOf, seriesMarks, type Series } from './series.js';

export function validationCurveChart(report: ValidationCurve): Chart {
  const { param, points } = report;
  const values = points.map(({ value }) => value);
  // Once a value such as null or "sqrt" is among them, the values stand evenly spaced.
  const numeric = values.every((value) => typeof value === 'number');
  const axis = columnAxis({ name: param, type: 'number' }, numeric ? values : values.map(formatParam));
  const series: Series[] = [
    {
      label: 'Training',
      color: GREY,
      points: points.map((at, i) => ({ x: axis.places[i], y: at.trainScore })),
    },
    {
      label: 'Cross-validation',
      color: GREEN,
      points: points.map((at, i) => ({ x: axis.places[i], y: at.cvScore, spread: at.cvStd })),
    },
  ];
  const others =
    report.others === 'fixed' ? "Other settings are the best trial's." : 'Each is the best trial there.';
  return {
    title: `${spoken(report.algorithm)}: score by ${param}`,
    caption: `A widening gap between the two scores is overfitting. The band is ± one standard deviation. ${others}`,
    legend: legendOf(series),
    plot: (width) => ({
      ...across(axis, width),
      ...(!axis.names && axis.places.every(Number.isInteger) && { x: wholeAxis(param) }),
      ...(!axis.names && spansDecades(axis.places) && { x: numberAxis(param, { type: 'log' }) }),
      y: numberAxis(scoreLabel(report), { nice: true }),
      marks: [
        ...seriesMarks(series),
        ...hoverMarks(series, ({ x, y }) => `${param} ${axis.describe(+x)}: ${formatNumber(y)}`),
      ],
    }),
  };
}
