/** The last index from `first` up to `end` whose value is at most `value`; `first` if there is none. */
export function lastAtMost(sorted: Float64Array, value: number, first: number, end: number): number {
  for (let span = end - first; span > 1; span -= span >> 1) {
    // Arithmetic in place of a branch that would be wrong half the time.
    first += (span >> 1) & -+(sorted[first + (span >> 1)] <= value);
  }
  return first;
}

/** Cuts the range of sorted numbers into equal steps, each of which holds few of them to search among. */
export class Guide {
  /** [steps + 1]. How many of the numbers lie before each step. */
  private readonly before: Int32Array;
  private readonly origin: number;
  private readonly stepsPerUnit: number;

  constructor(private readonly sorted: Float64Array) {
    const steps = Math.min(32 * sorted.length, Math.max(sorted.length, 2 ** 16)) + 1;
    this.origin = sorted[0];
    this.stepsPerUnit = steps / (sorted[sorted.length - 1] - sorted[0]);
    this.before = new Int32Array(steps + 1);
    for (const value of sorted) this.before[this.stepOf(value) + 1]++;
    for (let step = 1; step <= steps; step++) this.before[step] += this.before[step - 1];
  }

  lastAtMost(value: number): number {
    const step = this.stepOf(value);
    return lastAtMost(this.sorted, value, Math.max(this.before[step] - 1, 0), this.before[step + 1]);
  }

  private stepOf(value: number): number {
    const place = (value - this.origin) * this.stepsPerUnit;
    return place > 0 ? Math.min(place, this.before.length - 2) | 0 : 0;
  }
}
