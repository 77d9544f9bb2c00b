import type { PlotOptions, ScaleOptions } from '@observablehq/plot';
import { formatNumber } from './format.js';
import { shortenerOf } from './names.js';
import { shorten, textWidth } from './text.js';

const ROW_HEIGHT = 24;
const AXIS_LABEL_WIDTH = 300;

export const MARGINS = { marginTop: 10, marginRight: 24, marginBottom: 44, marginLeft: 68 };

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 10 });

function formatTick(value: number): string {
  const size = Math.abs(value);
  return size >= 1e4 && size < 1e15 ? COMPACT.format(value) : formatNumber(value, 10);
}

export function labelled(label: string): ScaleOptions {
  return { label: shorten(label, AXIS_LABEL_WIDTH), labelAnchor: 'center', labelArrow: 'none' };
}

export function numberAxis(label: string, options: ScaleOptions = {}): ScaleOptions {
  // Only given as a string does a format leave a log scale's crowded ticks unlabelled.
  const tickFormat = options.type === 'log' ? ',~g' : formatTick;
  return { ...labelled(label), tickFormat, grid: true, tickSize: 0, tickPadding: 8, ...options };
}

/** For counts, which have no ticks between whole numbers. */
export function wholeAxis(label: string): ScaleOptions {
  return numberAxis(label, {
    tickFormat: (value: number) => (Number.isInteger(value) ? formatTick(value) : ''),
  });
}

export function shareAxis(label: string): ScaleOptions {
  return numberAxis(label, { domain: [0, 1], ticks: 5, tickFormat: '.0%' });
}

/** Its values are `Date`s. */
export function dateAxis(label: string): ScaleOptions {
  return { ...labelled(label), type: 'utc', grid: true, labelOffset: 42 };
}

/** Whether positive values are spread so unevenly that they read better on a log scale. */
export function spansDecades(values: readonly number[]): boolean {
  const least = Math.min(...values);
  return least > 0 && Math.max(...values) / least >= 30;
}

/** The room that the longest of some names needs beside an axis, in pixels. */
export function roomForNames(names: readonly string[], most: number): number {
  return Math.min(most, Math.max(...names.map(textWidth), 0));
}

/** An axis whose values are indices into `names`, so that equal or number-like names stay apart. */
export function nameAxis(label: string, names: readonly string[], room: number): ScaleOptions {
  const short = shortenerOf(names);
  return {
    ...labelled(label),
    type: 'band',
    domain: names.map((_name, index) => index),
    tickFormat: (index: number) => short(names[index], room),
    tickSize: 0,
    tickPadding: 8,
  };
}

/** The frame of a chart that has a row for each name. A mark's `y` is the index of its name. */
export function rowsFor(label: string, names: readonly string[], width: number): PlotOptions {
  const room = roomForNames(names, width * 0.42);
  return {
    marginLeft: room + 36,
    height: Math.max(names.length * ROW_HEIGHT, 64) + MARGINS.marginTop + MARGINS.marginBottom,
    y: { ...nameAxis(label, names, room), padding: 0.25 },
  };
}
