import type { Metric } from '../../metrics/metric.js';
import { selectRows } from '../../model/inputs.js';
import type { Model } from '../../model/model.js';
import { treeCount } from '../../model/trees.js';
import type { FeatureTable } from '../../table/features.js';
import { Random } from '../../table/random.js';
import { allRows, gather } from '../../table/rows.js';
import type { Target } from '../../table/target.js';

/** Rows whose answers are known. */
export interface Labelled {
  readonly inputs: FeatureTable;
  readonly target: Target;
}

/** The same `most` of `count` rows every time, ascending. */
export function sampleRows(count: number, most: number): Uint32Array {
  if (count <= most) return allRows(count);
  const random = new Random(count);
  const rows = new Uint32Array(most);
  for (let row = 0, taken = 0; taken < most; row++)
    if (random.below(count - row) < most - taken) rows[taken++] = row;
  return rows;
}

export function selectTarget({ values, classCount, weights }: Target, rows: Uint32Array): Target {
  return { values: gather(values, rows), classCount, weights: weights && gather(weights, rows) };
}

export function selectLabelled({ inputs, target }: Labelled, rows: Uint32Array): Labelled {
  return { inputs: selectRows(inputs, rows), target: selectTarget(target, rows) };
}

export function sampleLabelled(labelled: Labelled, most: number): Labelled {
  const { rowCount } = labelled.inputs;
  return rowCount <= most ? labelled : selectLabelled(labelled, sampleRows(rowCount, most));
}

/** How many rows a budget pays for, within bounds. */
export function affordable(budget: number, costPerRow: number, fewest: number, most: number): number {
  return Math.max(fewest, Math.min(most, Math.floor(budget / costPerRow)));
}

export function totalTrees({ members }: Model): number {
  return members.reduce(
    (sum, { member }) => sum + (member.kind === 'trees' ? treeCount(member.trees) : 0),
    0,
  );
}

export function scoreOn(
  metric: Metric,
  { values, classCount, weights }: Target,
  predicted: Float64Array,
): number | null {
  return metric.score({ actual: values, predicted, classCount, weights });
}

export function metricFields({ spec, higherIsBetter }: Metric): { metric: string; higherIsBetter: boolean } {
  return { metric: spec.name, higherIsBetter };
}
