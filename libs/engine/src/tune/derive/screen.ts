import type { Outcome } from './survey.js';

const SMOOTHING = 10;
/** Taking out all of it would also hide the groupings that refine this one. */
const EXPLAINED_SHARE = 0.5;

/**
 * Measures how much of the outcomes a grouping of the rows explains. Each row is predicted from the
 * earlier rows of its cell, so that a grouping gains nothing by being fine.
 */
export class Screen {
  /** [cells × 2]. Sum and mass. Cells are hashed, and the odd collision only blurs them. */
  private readonly cells: Float64Array;
  private readonly shift: number;
  /** [rows] */
  private readonly guesses: Float64Array;

  /** @param outcomes With a mean near 0. `explainAway` changes their sums. */
  constructor(private readonly outcomes: readonly Outcome[]) {
    const rowCount = outcomes[0].sums.length;
    const bits = Math.ceil(Math.log2(rowCount + 1));
    this.cells = new Float64Array(2 << bits);
    this.shift = 32 - bits;
    this.guesses = new Float64Array(rowCount);
  }

  /** In standard errors above chance. @param hashes [rows] */
  evidence(hashes: Int32Array): number {
    let [agreement, variance] = [0, 0];
    for (const outcome of this.outcomes) {
      const guesses = this.guess(hashes, outcome);
      const { sums } = outcome;
      for (let at = 0; at < sums.length; at++) {
        const product = guesses[at] * sums[at];
        agreement += product;
        variance += product * product;
      }
    }
    return variance > 0 ? agreement / Math.sqrt(variance) : 0;
  }

  /** Takes out of the outcomes what the grouping explains, so that its near copies gain little. */
  explainAway(hashes: Int32Array): void {
    for (const outcome of this.outcomes) {
      const guesses = this.guess(hashes, outcome);
      const { sums, masses } = outcome;
      const slope =
        guesses.reduce((sum, guess, at) => sum + guess * sums[at], 0) /
        guesses.reduce((sum, guess, at) => sum + guess * guess * masses[at], Number.MIN_VALUE);
      for (let at = 0; at < sums.length; at++) sums[at] -= EXPLAINED_SHARE * slope * guesses[at] * masses[at];
    }
  }

  private guess(hashes: Int32Array, { sums, masses }: Outcome): Float64Array {
    const { cells, shift, guesses } = this;
    cells.fill(0);
    for (let at = 0; at < hashes.length; at++) {
      const cell = 2 * (hashes[at] >>> shift);
      guesses[at] = cells[cell] / (cells[cell + 1] + SMOOTHING);
      cells[cell] += sums[at];
      cells[cell + 1] += masses[at];
    }
    return guesses;
  }
}
