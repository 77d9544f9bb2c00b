import { areaY, dot, frame, line, pointer, tip, type Markish } from '@observablehq/plot';
import type { LegendEntry } from './chart.js';
import { GREY } from './palette.js';

export interface Point {
  readonly x: number | Date;
  readonly y: number | null | undefined;
  /** Half the height of a band around the line. */
  readonly spread?: number | null;
}

export interface Series {
  readonly label: string;
  readonly color: string;
  readonly points: readonly Point[];
}

const MOST_POINTS_DOTTED = 30;

export function hasValues({ points }: Series): boolean {
  return points.some(({ y }) => typeof y === 'number');
}

export function legendOf(series: readonly Series[]): LegendEntry[] {
  return series.filter(hasValues).map(({ label, color }) => ({ label, color, symbol: 'line' }));
}

export function seriesMarks(series: readonly Series[], curve: 'linear' | 'step-after' = 'linear'): Markish[] {
  return series.filter(hasValues).flatMap(({ color, points }) => {
    const edge = (side: number) => (point: Point) => (point.y ?? NaN) + side * (point.spread ?? NaN);
    return [
      areaY(points, { x: 'x', y1: edge(-1), y2: edge(1), fill: color, fillOpacity: 0.15, curve }),
      line(points, { x: 'x', y: 'y', stroke: color, strokeWidth: 2, curve }),
      points.length <= MOST_POINTS_DOTTED ? dot(points, { x: 'x', y: 'y', fill: color, r: 3 }) : null,
    ];
  });
}

/** In a browser, names the point nearest to the pointer. */
export function hoverMarks(series: readonly Series[], describe: (point: Point) => string): Markish[] {
  const points = series.flatMap(({ label, points }) =>
    points.map((point) => ({ ...point, title: `${label}\n${describe(point)}` })),
  );
  return [
    frame({ fill: GREY, fillOpacity: 0, stroke: null }),
    tip(points, pointer({ x: 'x', y: 'y', title: 'title', fontSize: 12, stroke: GREY })),
  ];
}

export const GUIDE = { stroke: GREY, strokeWidth: 1.5, strokeDasharray: '4 3' };

export function guideEntry(label: string, color = GREY): LegendEntry {
  return { label, color, symbol: 'dashes' };
}

/** The line on which x equals y. */
export function diagonal(from: number, to: number): Markish {
  return line([from, to], { x: (value: number) => value, y: (value: number) => value, ...GUIDE });
}
