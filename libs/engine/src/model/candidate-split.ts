import type { FeatureColumn } from '../table/features.js';
import type { Target } from '../table/target.js';

/** One side of a candidate split, as a node there would describe itself. */
export interface Side {
  readonly samples: number;
  readonly weight: number;
  readonly impurity: number;
  /** Class shares, or the one mean or median. */
  readonly value: number[];
}

export interface CandidateSplit {
  /** For a number. ±ANY_NUMBER parts the missing values from all others. */
  readonly threshold?: number;
  /** For a category: the levels that go left. */
  readonly leftCodes?: number[];
  /** Absent if no row here is missing. */
  readonly missingLeft?: boolean;
  /** The children's mean impurity, by weight. */
  readonly impurity: number;
  readonly left: Side;
  readonly right: Side;
  /** Whether the tree parts the rows in this way. */
  readonly chosen: boolean;
}

/** One feature and the target, on the rows of one node. */
export interface SplitSearch {
  readonly column: FeatureColumn;
  readonly target: Target;
  readonly criterion: string;
  /** The tree's own question, if it is about this feature. */
  readonly goesLeft?: (value: number) => boolean;
}

export interface NodeSplits {
  /** From the same rows as the candidates. */
  readonly node: Side;
  readonly count: number;
  /** Of very many: an even sample, the best and the chosen. */
  readonly listed: CandidateSplit[];
}
