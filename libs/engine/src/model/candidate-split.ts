/** One side of a candidate split, as a node there would describe itself. */
export interface Side {
  readonly samples: number;
  readonly weight: number;
  readonly impurity: number;
  /** Class shares, or the one mean or median. */
  readonly value: number[];
}

export interface CandidateSplit {
  /** For a number. ANY_NUMBER parts the missing values from all others. */
  readonly threshold?: number;
  /** For a category: the levels that go left. */
  readonly leftCodes?: number[];
  /** Absent if no row here is missing. */
  readonly missingLeft?: boolean;
  /** The children's mean impurity, by weight. */
  readonly impurity: number;
  readonly left: Side;
  readonly right: Side;
}
