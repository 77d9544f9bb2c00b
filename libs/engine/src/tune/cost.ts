import { rowsMeant } from '../learn/grow/training-rows.js';
import type { Params } from '../learn/params.js';
import type { Candidate, SearchShape } from './search/strategy.js';
import { settingsOf } from './settings.js';

/** Nanoseconds on one core. They need only rank and pack fits, since measured times correct them. */
const NANOS = {
  fit: 200_000,
  binnedCell: 0.6,
  exactCell: 8,
  leafColumn: 250,
  exactLeaf: 700,
  row: 8,
  linearCell: 150,
};

/** A guess at how long one fit on `rows` rows takes. */
export function fitSeconds(candidate: Candidate, shape: SearchShape, rows = shape.trainRows): number {
  const used = rows * (candidate.rowShare ?? 1);
  return (NANOS.fit + fitNanos(candidate.algorithm, settingsOf(candidate, shape), shape, used)) / 1e9;
}

function fitNanos(algorithm: string, settings: Params, shape: SearchShape, rows: number): number {
  const scores = shape.classCount > 2 ? shape.classCount : 1;
  const columns = shape.columns.length;
  if (algorithm === 'constant') return rows * NANOS.row;
  if (algorithm === 'linear') return rows * columns * scores * NANOS.linearCell;
  const number = (name: string, fallback: number): number =>
    typeof settings[name] === 'number' ? settings[name] : fallback;
  const trees = number('n_estimators', 1);
  if (algorithm === 'bart') return trees * (number('burn_in', 0) + number('draws', 0)) * rows * NANOS.row;

  const leastRows = rowsMeant(number('min_samples_leaf', 1), rows);
  // Classes make a node pure before it is down to its least rows, and numbers seldom do.
  const leafRows = shape.classCount > 0 ? 3 + leastRows : 2 * leastRows;
  const leaves = Math.max(
    2,
    Math.min(number('max_leaf_nodes', Infinity), 2 ** number('max_depth', Infinity), rows / leafRows),
  );
  const depth = Math.log2(leaves);
  if (algorithm === 'boosting') {
    const tried = columns * number('colsample_bytree', 1);
    const perRow = (1 + depth / 3) * tried * NANOS.binnedCell + (1 + depth / 4) * NANOS.row;
    return trees * scores * (rows * number('subsample', 1) * perRow + leaves * tried * NANOS.leafColumn);
  }
  const cell = typeof settings.max_bins === 'number' ? NANOS.exactCell / 3 : NANOS.exactCell;
  const perRow = depth * (triedColumns(settings.max_features, columns) * cell + NANOS.row / 2);
  return trees * (rows * perRow + leaves * NANOS.exactLeaf);
}

function triedColumns(maxFeatures: Params[string] | undefined, columns: number): number {
  if (typeof maxFeatures === 'string') return Math.sqrt(columns);
  if (typeof maxFeatures === 'object' && maxFeatures) return maxFeatures.count;
  if (typeof maxFeatures !== 'number') return columns;
  return maxFeatures <= 1 ? maxFeatures * columns : maxFeatures;
}
