import { barX, ruleX, ruleY, text, type Markish, type PlotOptions } from '@observablehq/plot';
import { numberAxis, rowsFor } from './axes.js';
import { formatCount, formatNumber } from './format.js';
import { GREEN, INK } from './palette.js';

export interface Bar {
  readonly name: string;
  readonly value: number | null;
  /** Half the length of an error bar. */
  readonly spread?: number | null;
  readonly color?: string;
}

export const MOST_BARS = 25;

/** A sentence for a caption, if a chart leaves some of its subjects out. */
export function noteOnLeading(shown: number, all: number, noun: string, plural?: string): string {
  return shown < all ? ` It shows the leading ${shown} of ${formatCount(all, noun, plural)}.` : '';
}

export function errorBars(bars: readonly Bar[]): Markish {
  const end = (side: number) => (bar: Bar) => (bar.value ?? NaN) + side * (bar.spread ?? NaN);
  return ruleY(bars, { y: rowOf, x1: end(-1), x2: end(1), stroke: INK, strokeOpacity: 0.75, marker: 'tick' });
}

export function rowOf(_item: unknown, index: number): number {
  return index;
}

/** Each row's value, in a column to the right of the plot. */
export function valueColumn(bars: readonly Bar[], format: (value: number) => string): Markish {
  const label = ({ value }: Bar): string => (value === null ? '–' : format(value));
  return text(bars, {
    y: rowOf,
    text: label,
    frameAnchor: 'right',
    textAnchor: 'end',
    dx: 64,
    fillOpacity: 0.75,
  });
}

export const VALUE_COLUMN = { marginRight: 68 };

export function barPlot(
  bars: readonly Bar[],
  labels: { names: string; values: string },
  width: number,
  tickFormat?: (value: number) => string,
): PlotOptions {
  const names = bars.map((bar) => bar.name);
  const allZero = bars.every(({ value, spread }) => !value && !spread);
  return {
    ...rowsFor(labels.names, names, width),
    ...VALUE_COLUMN,
    x: numberAxis(labels.values, {
      ticks: Math.max(2, width / 140),
      ...(allZero && { domain: [0, 1] }),
      ...(tickFormat && { tickFormat }),
    }),
    marks: [
      barX(bars, { y: rowOf, x: 'value', fill: (bar: Bar) => bar.color ?? GREEN, rx: 2, title: 'name' }),
      errorBars(bars),
      ruleX([0], { strokeOpacity: 0.4 }),
      valueColumn(bars, tickFormat ?? ((value) => formatNumber(value, 3))),
    ],
  };
}
