import { leftCodes } from '../route.js';
import { LEAF, SplitKind } from '../trees.js';
import type { Trees } from '../trees.js';

/** A lane is one byte for each row of a block. */
export const BLOCK_ROWS = 256;
export const RANKS_PER_LANE = 255;
export const CODES_PER_PAGE = 128;

/** Two lanes that hold a feature: its rank among up to 255 thresholds, or its place in a page of categories. */
export type LanePair =
  | { readonly feature: number; readonly thresholds: Float64Array }
  | { readonly feature: number; readonly firstCode: number };

/** The lane pairs that some trees need, and where each question finds its own. */
export class Lanes {
  readonly pairs: LanePair[] = [];
  /** By feature, then threshold: 255 × its pair + its rank there. */
  private readonly ranks: Map<number, number>[] = [];
  /** By feature, then page: its pair. */
  private readonly pages: number[][] = [];

  constructor(trees: Trees) {
    for (let node = 0; node < trees.feature.length; node++) {
      const feature = trees.feature[node];
      if (feature === LEAF) continue;
      if (trees.kind[node] === SplitKind.Category) this.addPages(feature, leftCodes(trees, node));
      else (this.ranks[feature] ??= new Map()).set(trees.threshold[node], 0);
    }
    this.ranks.forEach((ranks, feature) => this.addThresholds(feature, ranks));
  }

  rankOf(feature: number, threshold: number): { pair: number; rank: number } {
    const place = this.ranks[feature].get(threshold) ?? 0;
    return { pair: Math.floor(place / RANKS_PER_LANE), rank: place % RANKS_PER_LANE };
  }

  pairOfPage(feature: number, page: number): number {
    return this.pages[feature][page];
  }

  private addPages(feature: number, codes: Int32Array): void {
    const pages = (this.pages[feature] ??= []);
    for (const code of codes) {
      const page = Math.floor(code / CODES_PER_PAGE);
      pages[page] ??= this.pairs.push({ feature, firstCode: page * CODES_PER_PAGE }) - 1;
    }
  }

  private addThresholds(feature: number, ranks: Map<number, number>): void {
    const sorted = new Float64Array(ranks.keys()).sort();
    const firstPlace = this.pairs.length * RANKS_PER_LANE;
    sorted.forEach((threshold, rank) => ranks.set(threshold, firstPlace + rank));
    for (let start = 0; start < sorted.length; start += RANKS_PER_LANE) {
      const thresholds = new Float64Array(RANKS_PER_LANE).fill(Infinity);
      thresholds.set(sorted.subarray(start, start + RANKS_PER_LANE));
      this.pairs.push({ feature, thresholds });
    }
  }
}
