import type { PartialDependence } from '#engine/explain/schemas/reports.js';
import { dot, line, rect, type Markish } from '@observablehq/plot';
import { numberAxis, roomForNames } from '../axes.js';
import type { Chart, LegendEntry } from '../chart.js';
import { formatNumber } from '../format.js';
import { BLUE, GREEN, GREY, INK } from '../palette.js';
import { hoverMarks, seriesMarks } from '../series.js';
import { across, columnAxis } from './column-axis.js';

const PLOT_HEIGHT = 300;
const SHADES = 5;

function outcomeOf(report: PartialDependence): string {
  return report.class === undefined ? report.target : `Probability of “${report.class}”`;
}

/** Rows of classes are 0 or 1. They line the frame's edges, since an axis that held them would flatten the curve. */
function rowMarks(
  { class: label }: PartialDependence,
  rows: readonly { x: number; y: unknown }[],
): Markish[] {
  const look = { x: 'x', r: 2, fill: GREY, fillOpacity: 0.4 };
  if (label === undefined) return [dot(rows, { ...look, y: 'y' })];
  return (['bottom', 'top'] as const).map((frameAnchor, actual) =>
    dot(
      rows.filter(({ y }) => y === actual),
      { ...look, frameAnchor },
    ),
  );
}

function oneColumnChart(report: PartialDependence, average: readonly number[]): Chart {
  const [feature] = report.features;
  const axis = columnAxis(feature, report.grid);
  const along = (values: readonly number[]): { x: number; y: number }[] =>
    values.map((y, index) => ({ x: axis.places[index], y })).sort((a, b) => a.x - b.x);
  const mean = { label: 'Average prediction', color: GREEN, points: along(average) };
  const singles = (report.individual ?? []).flatMap((values, row) =>
    along(values).map((at) => ({ ...at, row })),
  );
  const rows = report.points.map(({ x, actual }, row) => ({ x: axis.placeOf(x, row), y: actual }));
  const legend: LegendEntry[] = [{ ...mean, symbol: axis.names ? 'dot' : 'line' }];
  if (singles.length > 0) legend.push({ label: 'Prediction for one row', color: BLUE, symbol: 'line' });
  const rowLabel = report.class === undefined ? 'Actual row' : 'Actual row: at the top if of this class';
  if (rows.length > 0) legend.push({ label: rowLabel, color: GREY, symbol: 'dot' });
  return {
    title: `How predictions depend on ${feature.name}`,
    caption: 'The mean prediction if every row had this value, and kept all its others.',
    legend,
    plot: (width) => {
      const bottom = across(axis, width);
      return {
        ...bottom,
        height: PLOT_HEIGHT + bottom.marginBottom,
        y: numberAxis(outcomeOf(report), { nice: true, inset: 10, zero: report.class !== undefined }),
        marks: [
          ...rowMarks(report, rows),
          line(singles, { x: 'x', y: 'y', z: 'row', stroke: BLUE, strokeWidth: 1, strokeOpacity: 0.35 }),
          axis.names ? dot(mean.points, { x: 'x', y: 'y', r: 6, fill: GREEN }) : seriesMarks([mean]),
          ...hoverMarks([mean], ({ x, y }) => `${axis.describe(+x)}: ${formatNumber(y)}`),
        ],
      };
    },
  };
}

/** The stretch of its axis that each place stands for: half way to its neighbours. */
function spansOf(places: readonly number[], named: boolean): [number, number][] {
  const sorted = places.toSorted((a, b) => a - b);
  return places.map((place) => {
    if (named) return [place - 0.5, place + 0.5];
    const [before, after] = [
      sorted.findLast((other) => other < place),
      sorted.find((other) => other > place),
    ];
    return [(place + (before ?? place)) / 2, (place + (after ?? place)) / 2];
  });
}

function pairChart(report: PartialDependence, average: readonly (readonly number[])[]): Chart {
  const [first, second] = report.features;
  const [xAxis, yAxis] = [
    columnAxis(first, report.grid),
    columnAxis(second, report.secondGrid ?? [], 0.7549),
  ];
  const [xSpans, ySpans] = [xAxis, yAxis].map(({ places, names }) => spansOf(places, names !== undefined));
  const values = average.flat();
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const opacityOf = (value: number): number => 0.06 + (0.9 * (value - least)) / (most - least || 1);
  const cells = average.flatMap((column, i) =>
    column.map((value, j) => {
      const title = `${xAxis.describe(xAxis.places[i])}, ${yAxis.describe(yAxis.places[j])}: ${formatNumber(value)}`;
      const [[x1, x2], [y1, y2]] = [xSpans[i], ySpans[j]];
      return { x1, x2, y1, y2, title, opacity: opacityOf(value) };
    }),
  );
  const rows = report.points.map(({ x, y }, row) => ({ x: xAxis.placeOf(x, row), y: yAxis.placeOf(y, row) }));
  const shades = new Set(
    Array.from({ length: SHADES }, (_, step) => least + ((most - least) * step) / (SHADES - 1)),
  );
  return {
    title: `How predictions depend on ${first.name} and ${second.name}`,
    caption: `${outcomeOf(report)}, on average, if every row had these two values. Trust it where there are rows.`,
    legend: [
      ...[...shades].map((value): LegendEntry => {
        return { label: formatNumber(value), color: GREEN, opacity: opacityOf(value), symbol: 'square' };
      }),
      { label: 'Actual row', color: INK, opacity: 0.5, symbol: 'dot' },
    ],
    plot: (width) => {
      const room = roomForNames(yAxis.names ?? [], width * 0.25);
      const bottom = across(xAxis, width, room);
      const extent = (spans: number[][]): number[] => [Math.min(...spans.flat()), Math.max(...spans.flat())];
      return {
        ...bottom,
        marginLeft: Math.max(68, room + 36),
        height: Math.max(PLOT_HEIGHT + 60, (yAxis.names?.length ?? 0) * 16) + bottom.marginBottom,
        x: { ...bottom.x, grid: false, domain: extent(xSpans) },
        y: { ...yAxis.scale(room), grid: false, domain: extent(ySpans) },
        opacity: { type: 'identity' },
        marks: [
          rect(cells, {
            ...{ x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', title: 'title' },
            ...{ fill: GREEN, fillOpacity: 'opacity', shapeRendering: 'crispEdges' },
          }),
          dot(rows, {
            x: 'x',
            y: 'y',
            r: 1.6,
            fill: INK,
            fillOpacity: 0.45,
            clip: true,
            pointerEvents: 'none',
          }),
        ],
      };
    },
  };
}

function isMatrix(average: PartialDependence['average']): average is number[][] {
  return Array.isArray(average[0]);
}

export function partialDependenceChart(report: PartialDependence): Chart {
  return isMatrix(report.average)
    ? pairChart(report, report.average)
    : oneColumnChart(report, report.average);
}
