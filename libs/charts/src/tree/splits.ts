import type { Splits } from '#engine/explain/schemas/tree.js';
import { dot, ruleY } from '@observablehq/plot';
import { dateAxis, numberAxis } from '../axes.js';
import { barPlot, MOST_BARS, noteOnLeading } from '../bars.js';
import type { Chart } from '../chart.js';
import { formatCell, formatCount, formatNumber } from '../format.js';
import { BLUE, GREEN, ORANGE } from '../palette.js';
import { GUIDE, guideEntry, hoverMarks, legendOf, seriesMarks, type Point } from '../series.js';

type Candidate = Splits['items'][number];

const FEW_CATEGORIES = 3;
const CHOSEN = { label: "The tree's choice", color: ORANGE };

/** A split that only parts missing values from the others has the largest or least number for its threshold. */
function hasThreshold(item: Candidate): item is Candidate & { threshold: number } {
  return item.threshold !== undefined && Math.abs(item.threshold) < Number.MAX_VALUE;
}

/** Neighbouring candidates list nearly the same categories, so a long list starts with its length. */
function categoriesText(categories: readonly string[]): string {
  const list = categories.join(', ');
  return categories.length > FEW_CATEGORIES ? `${categories.length} listed: ${list}` : list;
}

/** The rows that a candidate sends left, in words. */
export function candidateText({ featureType }: Splits, item: Candidate): string {
  const present = hasThreshold(item)
    ? `≤ ${formatCell(item.threshold, featureType)}`
    : item.categories && categoriesText(item.categories);
  if (present === undefined) return item.missing === 'left' ? 'is missing' : 'has a value';
  return item.missing === 'left' ? `${present} or missing` : present;
}

function alongThresholds(report: Splits): Pick<Chart, 'legend' | 'plot'> {
  const isDate = report.featureType === 'datetime';
  const unit = isDate ? 1000 : 1;
  const pointsOf = (keep: (item: Candidate) => boolean): Point[] =>
    report.items
      .filter(hasThreshold)
      .filter(keep)
      .map(({ threshold, impurity }) => ({ x: threshold * unit, y: impurity }))
      .sort((a, b) => +a.x - +b.x);
  const series = [
    { label: 'After the split', color: GREEN, points: pointsOf((item) => item.missing !== 'left') },
    { label: 'With missing values as yes', color: BLUE, points: pointsOf((item) => item.missing === 'left') },
  ];
  const chosen = pointsOf((item) => item.chosen);
  const describe = ({ x, y }: Point): string =>
    `≤ ${formatCell(+x / unit, report.featureType)}: ${formatNumber(y)}`;
  return {
    legend: [
      ...legendOf(series),
      guideEntry('Before it'),
      ...(chosen.length > 0 ? [{ ...CHOSEN, symbol: 'dot' as const }] : []),
    ],
    plot: () => ({
      x: isDate ? dateAxis(report.feature) : numberAxis(`Threshold on ${report.feature}`, { ticks: 6 }),
      y: numberAxis(`Impurity (${report.criterion})`, { nice: true }),
      marks: [
        ruleY([report.node.impurity], GUIDE),
        ...seriesMarks(series),
        dot(chosen, { x: 'x', y: 'y', r: 6, fill: ORANGE }),
        ...hoverMarks(series, describe),
      ],
    }),
  };
}

function asBars(report: Splits): Pick<Chart, 'legend' | 'plot'> {
  const best = report.items.toSorted((a, b) => a.impurity - b.impurity).slice(0, MOST_BARS);
  const bars = best.map((item) => ({
    name: candidateText(report, item),
    value: report.node.impurity - item.impurity,
    color: item.chosen ? ORANGE : GREEN,
  }));
  const labels = { names: 'Yes for', values: `Impurity removed (${report.criterion})` };
  return {
    legend: best.some((item) => item.chosen) ? [{ ...CHOSEN, symbol: 'square' }] : [],
    plot: (width) => barPlot(bars, labels, width),
  };
}

export function splitsChart(report: Splits): Chart {
  const continuous = report.items.some(hasThreshold);
  const shown = continuous ? report.candidates : Math.min(report.items.length, MOST_BARS);
  return {
    title: `Candidate splits on ${report.feature}`,
    caption:
      `${formatCount(report.candidates, 'way')} to part the ${formatCount(report.node.samples, 'row')} at this node. The best leaves the least impurity.` +
      noteOnLeading(shown, report.candidates, 'way'),
    ...(continuous ? alongThresholds(report) : asBars(report)),
  };
}
