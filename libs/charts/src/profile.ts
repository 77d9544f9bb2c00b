import type { ColumnProfile } from '#engine/table/profile.js';
import { barX, rectY, text, type PlotOptions } from '@observablehq/plot';
import { nameAxis, roomForNames } from './axes.js';
import { rowOf } from './bars.js';
import type { Chart } from './chart.js';
import { formatCell, formatCount } from './format.js';
import { BLUE, GREEN } from './palette.js';

const HEIGHT = 96;
const MOST_VALUES = 5;

function histogramPlot(
  column: ColumnProfile,
  { edges, counts }: { edges: number[]; counts: number[] },
): PlotOptions {
  const format = (value?: number): string => formatCell(value ?? null, column.type);
  const bins = counts.map((count, bin) => ({
    count,
    title: `${format(edges[bin])} to ${format(edges[bin + 1])}: ${formatCount(count, 'row')}`,
  }));
  const end = { dy: 16, fillOpacity: 0.75 };
  return {
    marginLeft: 0,
    marginBottom: 20,
    x: { axis: null },
    y: { axis: null },
    marks: [
      rectY(bins, {
        x1: rowOf,
        x2: (_bin: unknown, index: number) => index + 1,
        y: 'count',
        fill: GREEN,
        insetRight: 1,
        title: 'title',
      }),
      text([format(column.min)], { ...end, frameAnchor: 'bottom-left' }),
      text([format(column.max)], { ...end, frameAnchor: 'bottom-right' }),
    ],
  };
}

function commonestPlot({ top = [] }: ColumnProfile, width: number): PlotOptions {
  const values = top.slice(0, MOST_VALUES);
  const names = values.map(({ value }) => String(value));
  const room = roomForNames(names, width * 0.45);
  return {
    marginLeft: room + 8,
    marginRight: 54,
    marginBottom: (MOST_VALUES - values.length) * 18,
    x: { axis: null },
    y: { ...nameAxis('', names, room), label: null, padding: 0.25 },
    marks: [
      barX(values, {
        y: rowOf,
        x: 'count',
        fill: BLUE,
        rx: 2,
        title: (_: unknown, row: number) => names[row],
      }),
      text(values, { y: rowOf, x: 'count', text: 'count', textAnchor: 'start', dx: 4, fillOpacity: 0.75 }),
    ],
  };
}

/** Small, to stand beside many others: a histogram from the least value to the greatest, or the commonest values. */
export function profileChart(column: ColumnProfile): Chart {
  const { histogram } = column;
  return {
    title: column.name,
    caption: histogram ? 'Rows by value.' : 'Rows with the commonest values.',
    plot: (width) => ({
      height: HEIGHT,
      marginTop: 4,
      marginRight: 0,
      ...(histogram ? histogramPlot(column, histogram) : commonestPlot(column, width)),
    }),
  };
}
