/** Derives a seed from another and a whole number, so that seeds follow what is fitted, not when. */
export function deriveSeed(seed: number, branch: number): number {
  return scramble((scramble(seed) + Math.imul(branch + 1, GOLDEN_STEP)) | 0);
}

const GOLDEN_STEP = 0x9e3779b9;

function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** A seeded SplitMix32 stream. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = scramble(seed);
  }

  /** In [0, 1). */
  uniform(): number {
    this.state = (this.state + GOLDEN_STEP) | 0;
    return (scramble(this.state) >>> 0) / 2 ** 32;
  }

  /** A whole number in [0, bound). */
  below(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Shuffles in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}
