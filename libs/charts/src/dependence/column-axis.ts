import type { Cell } from '#engine/explain/schemas/common.js';
import type { PartialDependence } from '#engine/explain/schemas/reports.js';
import type { ScaleOptions } from '@observablehq/plot';
import { dateAxis, labelled, numberAxis, roomForNames } from '../axes.js';
import { formatCell } from '../format.js';
import { shortenerOf } from '../names.js';
import { FONT_SIZE } from '../text.js';

/**
 * A column's grid along a continuous axis. Categories, and any grid that includes the missing value,
 * stand at 0, 1, 2 and so on, which leaves room to scatter rows around each.
 */
export interface ColumnAxis {
  /** The grid's values in words, if it is laid out as categories. */
  readonly names?: readonly string[];
  /** [grid] */
  readonly places: readonly number[];
  /** Where a row goes; NaN if it has no place. */
  placeOf(value: Cell | undefined, row: number): number;
  scale(roomForName: number): ScaleOptions;
  describe(place: number): string;
}

type Feature = PartialDependence['features'][number];

/** An irrational `stride` scatters rows evenly; two axes need different ones. */
export function columnAxis({ name, type }: Feature, grid: readonly Cell[], stride = 0.618): ColumnAxis {
  if (grid.length > 1 && grid.every((value) => typeof value === 'number')) {
    const unit = type === 'datetime' ? 1000 : 1;
    return {
      places: grid.map((value) => value * unit),
      placeOf: (value) => (typeof value === 'number' ? value * unit : NaN),
      scale: () => (type === 'datetime' ? dateAxis(name) : numberAxis(name, { ticks: 6 })),
      describe: (place) => formatCell(place / unit, type),
    };
  }
  const names = grid.map((value) => formatCell(value, type));
  const short = shortenerOf(names);
  const places = [...grid.keys()];
  const placeByValue = new Map<Cell | undefined, number>(grid.map((value, place) => [value, place]));
  return {
    names,
    places,
    placeOf: (value, row) => (placeByValue.get(value) ?? NaN) + (((row * stride) % 1) - 0.5) * 0.6,
    scale: (room) => ({
      ...labelled(name),
      domain: [-0.5, grid.length - 0.5],
      ticks: places,
      tickSize: 0,
      tickPadding: 8,
      tickFormat: (place: number) => short(names[place], room),
    }),
    describe: (place) => names[place],
  };
}

/** The axis along the bottom. Names that would collide are turned on their side, and then widen the chart. */
export function across(
  axis: ColumnAxis,
  width: number,
  roomAtLeft = 0,
): { x: ScaleOptions; marginBottom: number; width: number } {
  const room = roomForNames(axis.names ?? [], 130);
  const margins = 120 + roomAtLeft;
  const upright = room < (width - margins) / axis.places.length - 4;
  if (!axis.names || upright) return { x: axis.scale(room), marginBottom: 50, width };
  return {
    x: { ...axis.scale(room), tickRotate: -90 },
    marginBottom: room + 36,
    width: Math.max(width, margins + axis.places.length * FONT_SIZE),
  };
}
