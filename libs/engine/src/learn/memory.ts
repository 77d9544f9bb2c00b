import { WORKSPACE_LIMIT_BYTES } from '../kernels/workspace.js';
import { POOL_BYTES } from './boosting/histogram-pool.js';
import { rowsMeant } from './grow/training-rows.js';
import type { Params } from './params.js';

export interface FitSize {
  /** Training and held-out rows together. */
  readonly rows: number;
  readonly features: number;
  /** 0 for regression. */
  readonly classCount: number;
}

export interface FitBytes {
  /** On the fitting thread, beside the table's float columns. */
  readonly working: number;
  /** The model, if it is kept: an upper bound, which regression forests nearly reach. */
  readonly member: number;
  /** Whether the kernels' share fits the 4 GiB that they can address. */
  readonly isAddressable: boolean;
}

const STORED_NODE_BYTES = 37;
const GROWING_NODE_BYTES = 96;
const HISTOGRAM_BYTES_PER_FEATURE = 257 * 16;
/** The share of distinct rows in a bootstrap sample. */
const IN_BAG = 0.64;

/** The memory that one fit of these complete settings needs. */
export function fitBytes(
  algorithm: string,
  params: Params,
  { rows, features, classCount }: FitSize,
): FitBytes {
  const width = Math.max(classCount, 1);
  const setting = (name: string, fallback: number): number =>
    typeof params[name] === 'number' ? params[name] : fallback;
  const cells = rows * features;
  if (algorithm === 'linear' || algorithm === 'constant') {
    return { working: 8 * cells + 32 * rows * width, member: 24 * features * width, isAddressable: true };
  }
  const trees = setting('n_estimators', 1);
  if (algorithm === 'bart') {
    const member = 8 * trees * setting('draws', 1) * (STORED_NODE_BYTES + 8);
    return { working: 2 * cells + 4 * rows * trees, member, isAddressable: true };
  }

  const leafRows = rowsMeant(setting('min_samples_leaf', 1), rows);
  const learnedRows = params.bootstrap === true ? IN_BAG * rows : rows;
  const leaves = Math.min(
    setting('max_leaf_nodes', Infinity),
    2 ** setting('max_depth', Infinity),
    learnedRows / leafRows,
  );
  const isBoosting = algorithm === 'boosting';
  const nodeWidth = isBoosting ? 1 : width;
  const outputs = isBoosting && classCount > 2 ? classCount : 1;
  // Exact splits keep a 4-byte rank for each cell, and the value that it stands for.
  const isExact = typeof params.max_bins !== 'number';
  const histogram = features * HISTOGRAM_BYTES_PER_FEATURE;
  const kernels = isBoosting
    ? 3 * cells + rows * (52 + 12 * outputs) + Math.min(leaves * histogram, POOL_BYTES) + 2 * histogram
    : cells * (isExact ? (algorithm === 'extra_trees' ? 12 : 4) : 1) + 140 * rows;
  const outside =
    cells * (isExact ? 12 : 1) + 16 * rows * width + 2 * leaves * (GROWING_NODE_BYTES + 8 * nodeWidth);
  return {
    working: Math.ceil(kernels + outside),
    member: Math.ceil(trees * outputs * 2 * leaves * (STORED_NODE_BYTES + 8 * nodeWidth)),
    isAddressable: kernels <= WORKSPACE_LIMIT_BYTES,
  };
}
