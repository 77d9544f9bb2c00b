import type { Importance } from '#engine/explain/schemas/reports.js';
import { barPlot, MOST_BARS, noteOnLeading } from './bars.js';
import type { Chart } from './chart.js';
import { formatPercent, spoken } from './format.js';
import { BLUE } from './palette.js';

export function permutationChart({ features, metric }: Importance, most = MOST_BARS): Chart {
  const bars = features
    .slice(0, most)
    .map(({ name, permutation, permutationStd }) => ({ name, value: permutation, spread: permutationStd }));
  return {
    title: 'Which columns matter',
    caption:
      'How much the score worsens on held-out rows when a column is shuffled, ± one standard deviation.' +
      noteOnLeading(bars.length, features.length, 'column'),
    plot: (width) => barPlot(bars, { names: 'Column', values: `${spoken(metric)}, worse by` }, width),
  };
}

function gainChart({ features }: Importance): Chart {
  const bars = features
    .toSorted((a, b) => b.gain - a.gain)
    .slice(0, MOST_BARS)
    .map(({ name, gain }) => ({ name, value: gain, color: BLUE }));
  return {
    title: 'Which columns the splits use',
    caption:
      "Each column's share of the impurity removed in training. It flatters columns with many values." +
      noteOnLeading(bars.length, features.length, 'column'),
    plot: (width) => barPlot(bars, { names: 'Column', values: 'Share of the gain' }, width, formatPercent),
  };
}

export function importanceCharts(report: Importance): Chart[] {
  const hasSplits = report.features.some(({ gain }) => gain > 0);
  return [permutationChart(report), ...(hasSplits ? [gainChart(report)] : [])];
}
