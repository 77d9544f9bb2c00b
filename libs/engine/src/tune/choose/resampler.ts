import { deriveSeed, Random } from '../../table/random.js';
import type { Problem } from '../problem.js';
import type { Pool } from './pool.js';

/** The bootstrap. It draws whole groups, and a row counts once however many repeats scored it. */
export class Resampler {
  /** The error of a score on all out-of-fold rows, as a share of its error on the pool's. */
  readonly errorRatio: number;
  /** [pool rows] */
  private readonly unitOf: Uint32Array;
  private readonly unitCount: number;
  private readonly random: Random;

  constructor(
    { groups, folds, seed, data }: Problem,
    private readonly pool: Pool,
  ) {
    const unit = (row: number): number => (groups ? groups[row] : row);
    const numbers = new Map<number, number>();
    this.unitOf = pool.rows.map((row) => {
      const number = numbers.get(unit(row)) ?? numbers.size;
      numbers.set(unit(row), number);
      return number;
    });
    this.unitCount = numbers.size;
    const scored = Math.min(
      data.features.rowCount,
      folds.reduce((sum, { test }) => sum + test.length, 0),
    );
    this.errorRatio = Math.sqrt(this.unitCount / Math.min(scored, groups ? new Set(groups).size : Infinity));
    this.random = new Random(deriveSeed(seed, this.unitCount));
  }

  /** The pool twice over: weighted by how often each row was drawn, and by whether it never was. */
  next(): { drawn: Pool; left: Pool } {
    const { pool, unitOf, unitCount } = this;
    const counts = new Uint32Array(unitCount);
    for (let draw = 0; draw < unitCount; draw++) counts[this.random.below(unitCount)]++;
    const drawn = new Float64Array(unitOf.length);
    const left = new Float64Array(unitOf.length);
    for (let at = 0; at < unitOf.length; at++) {
      const weight = pool.weights ? pool.weights[at] : 1;
      drawn[at] = weight * counts[unitOf[at]];
      left[at] = counts[unitOf[at]] === 0 ? weight : 0;
    }
    return { drawn: { ...pool, weights: drawn }, left: { ...pool, weights: left } };
  }
}
