import type { Scale } from '#engine/explain/schemas/common.js';
import type { Contributions } from '#engine/explain/schemas/reports.js';
import { dot, ruleX } from '@observablehq/plot';
import { numberAxis, rowsFor } from './axes.js';
import { barPlot, noteOnLeading, VALUE_COLUMN, valueColumn } from './bars.js';
import type { Chart } from './chart.js';
import { formatCount, formatNumber } from './format.js';
import { BLUE, GREY, ORANGE } from './palette.js';

const MOST_COLUMNS = 15;
const SCALE_NAMES: Record<Scale, string> = {
  prediction: 'the prediction',
  log: 'the log of the prediction',
  probability: 'the probability',
  log_odds: 'the log odds',
  class_score: 'the raw score',
};

interface Explained {
  readonly scale: Scale;
  readonly exact: boolean;
  readonly class?: string | number;
}

function subjectOf(explained: Explained): string {
  return SCALE_NAMES[explained.scale] + (explained.class === undefined ? '' : ` of “${explained.class}”`);
}

function noteOnExactness({ exact }: Explained): string {
  return exact ? '' : ' For this model they are approximate.';
}

/** A number's place among its column's values, from 0 to 1; ranks, so that an outlier does not pale the rest. */
function rankOf(value: unknown, sorted: readonly number[]): number | undefined {
  if (typeof value !== 'number' || sorted.length < 2) return undefined;
  return sorted.indexOf(value) / (sorted.length - 1);
}

export function contributionsChart(report: Contributions): Chart {
  const features = report.features.slice(0, MOST_COLUMNS);
  const points = features.flatMap(({ name, points }, row) => {
    const numbers = points.map(({ value }) => value).filter((value) => typeof value === 'number');
    const sorted = [...new Set(numbers)].sort((a, b) => a - b);
    return points.map(({ value, contribution }, index) => ({
      // The golden ratio scatters dots evenly, and the same way each time.
      row: row + (((index * 0.618) % 1) - 0.5) * 0.6,
      contribution,
      rank: rankOf(value, sorted),
      title: typeof value === 'string' ? `${name}: ${value}` : undefined,
    }));
  });
  const names = features.map(({ name }) => name);
  const means = features.map(({ name, meanAbsolute }) => ({ name, value: meanAbsolute }));
  return {
    title: 'How each column moves predictions',
    caption:
      `A dot is one row's SHAP contribution to ${subjectOf(report)}; the figure is their mean size.` +
      noteOnExactness(report) +
      noteOnLeading(features.length, report.features.length, 'column'),
    legend: [
      { label: 'Low value', color: BLUE, symbol: 'dot' },
      { label: 'High value', color: ORANGE, symbol: 'dot' },
      { label: 'Category, or missing', color: GREY, symbol: 'dot' },
    ],
    plot: (width) => {
      const rows = rowsFor('Column', names, width);
      const dots = { x: 'contribution', y: 'row', r: 2.2, fillOpacity: 0.7 };
      const [ranked, others] = [true, false].map((has) =>
        points.filter(({ rank }) => (rank !== undefined) === has),
      );
      return {
        ...rows,
        ...VALUE_COLUMN,
        x: numberAxis(`Contribution to ${SCALE_NAMES[report.scale]}`, { ticks: width / 120, inset: 4 }),
        y: { ...rows.y, type: 'linear', domain: [names.length - 0.5, -0.5], ticks: [...names.keys()] },
        color: { type: 'linear', domain: [0, 1], range: [BLUE, ORANGE], interpolate: 'hcl' },
        marks: [
          ruleX([0], { strokeOpacity: 0.4 }),
          dot(others, { ...dots, fill: GREY, title: 'title' }),
          dot(ranked, { ...dots, fill: 'rank' }),
          valueColumn(means, (value) => formatNumber(value, 3)),
        ],
      };
    },
  };
}

/** One row's contributions, with the small ones summed so that the bars still add up. */
export function rowContributionsChart(
  row: { baseValue: number; contributions: Readonly<Record<string, number>> },
  explained: Explained,
): Chart {
  const sum = (entries: [string, number][]): number => entries.reduce((total, [, value]) => total + value, 0);
  const all = Object.entries(row.contributions)
    .filter(([, value]) => value !== 0)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const shown = all.slice(0, MOST_COLUMNS);
  const rest = all.slice(MOST_COLUMNS);
  if (rest.length > 0) shown.push([formatCount(rest.length, 'other column'), sum(rest)]);
  const bars = shown.map(([name, value]) => ({ name, value, color: value < 0 ? BLUE : ORANGE }));
  return {
    title: 'Why',
    caption:
      `These contributions take ${subjectOf(explained)} from ${formatNumber(row.baseValue)}, ` +
      `its value for an average row, to ${formatNumber(row.baseValue + sum(all))}.${noteOnExactness(explained)}`,
    legend: [
      { label: 'Lowers it', color: BLUE, symbol: 'square' },
      { label: 'Raises it', color: ORANGE, symbol: 'square' },
    ],
    plot: (width) => barPlot(bars, { names: 'Column', values: 'Contribution' }, width),
  };
}
