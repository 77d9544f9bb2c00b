import type { Comparison } from '#contracts/job-reports.js';
import { dot, ruleY } from '@observablehq/plot';
import { numberAxis, rowsFor } from './axes.js';
import { errorBars, rowOf, VALUE_COLUMN, valueColumn } from './bars.js';
import type { Chart } from './chart.js';
import { formatNumber, spoken } from './format.js';
import { BLUE, GREEN, GREY } from './palette.js';
import { scoreLabel, type Scoring } from './scores.js';

export interface Contender {
  readonly name: string;
  readonly cvScore: number | null;
  readonly cvStd: number | null;
  readonly foldScores: readonly (number | null)[];
  readonly baseline?: boolean;
}

/** Dots rather than bars, since a score has no meaningful zero. */
export function contendersChart(title: string, scoring: Scoring, contenders: readonly Contender[]): Chart {
  const names = contenders.map(({ name }) => name);
  const means = contenders.map(({ name, cvScore, cvStd }) => ({ name, value: cvScore, spread: cvStd }));
  const folds = contenders.flatMap(({ foldScores }, row) => foldScores.map((score) => ({ row, score })));
  const hasBaselines = contenders.some(({ baseline }) => baseline);
  return {
    title,
    caption:
      'The mean score over the folds, ± one standard deviation. Where these overlap, the lead may be luck.',
    legend: [
      { label: 'Model', color: GREEN, symbol: 'dot' },
      ...(hasBaselines ? [{ label: 'Baseline', color: BLUE, symbol: 'dot' as const }] : []),
      { label: 'One fold', color: GREY, opacity: 0.6, symbol: 'dot' },
    ],
    plot: (width) => ({
      ...rowsFor('Model', names, width),
      ...VALUE_COLUMN,
      x: numberAxis(scoreLabel(scoring), { nice: true, ticks: Math.max(2, width / 130) }),
      marks: [
        ruleY(means, { y: rowOf, stroke: GREY, strokeOpacity: 0.2 }),
        dot(folds, { x: 'score', y: 'row', r: 3, fill: GREY, fillOpacity: 0.6 }),
        errorBars(means),
        dot(contenders, {
          x: 'cvScore',
          y: rowOf,
          r: 5.5,
          fill: (row: Contender) => (row.baseline ? BLUE : GREEN),
        }),
        valueColumn(means, formatNumber),
      ],
    }),
  };
}

export function comparisonChart(report: Comparison): Chart {
  const contenders = report.items.map((item) => {
    const hasNamesake = report.items.some((other) => other !== item && other.algorithm === item.algorithm);
    return { ...item, name: spoken(item.algorithm) + (item.baseline && hasNamesake ? ' baseline' : '') };
  });
  return contendersChart('The best of each kind, and the baselines', report, contenders);
}
