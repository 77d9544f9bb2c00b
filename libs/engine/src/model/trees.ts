/** `feature` of a leaf. */
export const LEAF = -1;

/** How a node routes a row. */
export const SplitKind = {
  /** Left when value <= threshold; missing goes right. */
  NumberMissingRight: 0,
  /** Left when value <= threshold or missing. */
  NumberMissingLeft: 1,
  /** Left when the category is in set number `threshold`; any other, and missing, goes right. */
  Category: 2,
} as const;

/** The threshold of a split that parts missing values from all others. */
export const ANY_NUMBER = Number.MAX_VALUE;

/**
 * Any number of trees in flat arrays. Tree t owns the nodes from starts[t] up to starts[t + 1]. Its
 * root comes first, and a parent comes before its children.
 */
export interface Trees {
  /** [trees + 1] */
  readonly starts: Int32Array;
  /** [nodes]. An index into the model's features, or LEAF. */
  readonly feature: Int32Array;
  /** [nodes]. A SplitKind. */
  readonly kind: Uint8Array;
  /** [nodes] */
  readonly threshold: Float64Array;
  /** [nodes]. The left child, counted from its tree's root. The right child is the next node. */
  readonly left: Int32Array;
  /** [nodes]. How many distinct training rows reached the node. */
  readonly samples: Uint32Array;
  /** [nodes]. Their summed weight, above 0. A parent's is the sum of its children's. */
  readonly weight: Float64Array;
  /** [nodes]. A split gained weight × impurity of its node, less that of both children. */
  readonly impurity: Float64Array;
  /** Values per node: the number of classes where a node holds class shares or votes, else 1. */
  readonly width: number;
  /** [nodes × width]. What the node would answer as a leaf, shrinkage included. */
  readonly value: Float64Array;
  /** [sets + 1]. Set s is setCodes from setStarts[s] up to setStarts[s + 1], ascending. */
  readonly setStarts: Int32Array;
  readonly setCodes: Int32Array;
}

export function treeCount(trees: Trees): number {
  return trees.starts.length - 1;
}

/** The features that any node asks about, ascending. */
export function askedFeatures({ feature }: Trees): number[] {
  const isAsked: boolean[] = [];
  for (let node = 0; node < feature.length; node++) if (feature[node] !== LEAF) isAsked[feature[node]] = true;
  return Object.keys(isAsked).map(Number);
}
