import type { Random } from '../../table/random.js';
import type { Scale } from './scale.js';

/** [scales]. A position on each. */
export type Point = readonly number[];

/** How often a kernel draws an unordered value afresh. */
const REDRAW_CHANCE = 0.6;
const WIDEST_KERNEL = 0.15;

/** A density on the unit cube: a kernel around each point, and one more that is uniform. */
export class Parzen {
  private readonly widths: number[];

  constructor(
    private readonly scales: readonly Scale[],
    private readonly points: readonly Point[],
  ) {
    const varying = scales.filter(({ size }) => size > 1).length;
    const scottsWidth = WIDEST_KERNEL * Math.max(points.length, 1) ** (-1 / (varying + 4));
    this.widths = scales.map(({ size }) => Math.max(scottsWidth, 0.5 / size));
  }

  draw(random: Random): Point {
    const center = this.points.at(random.below(this.points.length + 1));
    return this.scales.map(({ ordered }, axis) => {
      if (!center) return random.uniform();
      if (!ordered) return random.uniform() < REDRAW_CHANCE ? random.uniform() : center[axis];
      for (;;) {
        const position = center[axis] + this.widths[axis] * random.normal();
        if (position >= 0 && position < 1) return position;
      }
    });
  }

  density(point: Point): number {
    const kernel = (center: Point): number =>
      this.scales.reduce((product, { ordered, size }, axis) => {
        if (size === 1) return product;
        const distance = Math.abs(point[axis] - center[axis]);
        if (!ordered)
          return product * (REDRAW_CHANCE + (distance < 0.5 / size ? (1 - REDRAW_CHANCE) * size : 0));
        const width = this.widths[axis];
        return (product * Math.exp(-((distance / width) ** 2) / 2)) / (width * Math.sqrt(2 * Math.PI));
      }, 1);
    return this.points.reduce((sum, center) => sum + kernel(center), 1) / (this.points.length + 1);
  }
}
