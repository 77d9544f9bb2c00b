import { deriveFeature } from '../../model/features.js';
import type { Model } from '../../model/model.js';
import { goesLeft } from '../../model/route.js';
import { LEAF } from '../../model/trees.js';
import type { FeatureColumn, FeatureTable } from '../../table/features.js';
import { allRows, gather } from '../../table/rows.js';
import type { Located } from './locate.js';

const NOT_MADE: FeatureColumn = { values: new Float64Array(), levelCount: 0 };

/** Some features of some rows. An ensemble may have hundreds, so the others are left empty. */
export function someFeatures(
  { features }: Model,
  inputs: FeatureTable,
  rows: Uint32Array,
  wanted: Iterable<number>,
): FeatureTable {
  const isNeeded = new Uint8Array(features.length);
  for (const index of wanted) isNeeded[index] = 1;
  for (let index = features.length - 1; index >= 0; index--) {
    const feature = features[index];
    if (isNeeded[index] && feature.kind !== 'input') for (const of of feature.of) isNeeded[of] = 1;
  }
  const columns: FeatureColumn[] = [];
  for (const [index, feature] of features.entries()) {
    if (!isNeeded[index]) columns.push(NOT_MADE);
    else if (feature.kind !== 'input') columns.push(deriveFeature(feature, columns));
    else {
      const { values, levelCount } = inputs.columns[feature.input];
      columns.push({ values: rows.length === values.length ? values : gather(values, rows), levelCount });
    }
  }
  return { rowCount: rows.length, columns };
}

/** The rows that reach a node, ascending. */
export function rowsAt(
  model: Model,
  inputs: FeatureTable,
  { member, root }: Located,
  id: number,
): Uint32Array {
  const { trees } = member;
  const path = [id];
  // A parent comes before its children.
  for (let above = id - 1; above >= 0; above--) {
    const side = path[path.length - 1] - trees.left[root + above];
    if (trees.feature[root + above] !== LEAF && (side === 0 || side === 1)) path.push(above);
  }
  let rows = allRows(inputs.rowCount);
  for (let step = path.length - 1; step > 0; step--) {
    const node = root + path[step];
    const index = trees.feature[node];
    const { values } = someFeatures(model, inputs, rows, [index]).columns[index];
    const wentLeft = +(path[step - 1] === trees.left[node]);
    rows = rows.filter((_, at) => goesLeft(trees, node, values[at]) === wentLeft);
  }
  return rows;
}
