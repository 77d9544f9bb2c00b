import type { Params } from '../../learn/params.js';
import { favoursRareClasses } from '../choose/threshold.js';
import { MOST_PLAIN_LEVELS } from '../derive/encodings.js';
import type { FeatureFamily } from '../derive/families.js';
import { lossFor } from '../search/default-space.js';
import type { Candidate, SearchShape } from '../search/strategy.js';

/** A way of boosting, apart from its rate and rounds, which follow from the time at hand. */
export interface Style {
  readonly params: Params;
  readonly features: readonly FeatureFamily[];
}

export function styleOf({ params, features = [] }: Candidate): Style {
  const paced = ['learning_rate', 'n_estimators'];
  return {
    params: Object.fromEntries(Object.entries(params).filter(([name]) => !paced.includes(name))),
    features,
  };
}

/** On two classes a threshold serves such metrics. On more, only weights can. */
export function classWeightFor({ classCount, metric }: SearchShape): Params {
  return classCount > 2 && favoursRareClasses(metric) ? { class_weight: 'balanced' } : {};
}

/** A leaf's step is least steady where each class has its own tree, and most for a number. */
function leafRows({ classCount, trainRows }: SearchShape): number {
  if (classCount > 2) return Math.min(30, trainRows / 40);
  return Math.min(40, Math.sqrt(trainRows) / (classCount === 2 ? 10 : 25));
}

export function firstStyle(shape: SearchShape): Style {
  const rows = shape.trainRows;
  const params = {
    ...lossFor(shape),
    ...classWeightFor(shape),
    splitter: 'best',
    max_leaf_nodes: Math.round(Math.min(64, Math.max(8, Math.sqrt(rows) / 4))),
    min_samples_leaf: Math.max(1, Math.round(leafRows(shape))),
    // A row's curvature in a class's tree falls with the number of classes.
    l2_regularization: Number((2 / Math.max(1, shape.classCount - 1)).toPrecision(1)),
    colsample_bytree: 0.5,
    subsample: 0.9,
  };
  return { params, features: shape.columns.some(hasManyLevels) ? ['encodings'] : [] };
}

export function isCategory({ type }: SearchShape['columns'][number]): boolean {
  return type === 'category' || type === 'text';
}

function hasManyLevels(column: SearchShape['columns'][number]): boolean {
  return isCategory(column) && column.distinct > MOST_PLAIN_LEVELS;
}

/** In how many ways two styles differ. Features and the kind of split count most. */
export function distance(a: Style, b: Style): number {
  const families = [...a.features, ...b.features].filter(
    (one) => a.features.includes(one) !== b.features.includes(one),
  );
  const names = new Set([...Object.keys(a.params), ...Object.keys(b.params)]);
  return [...names].reduce((sum, name) => {
    if (a.params[name] === b.params[name]) return sum;
    return sum + (typeof a.params[name] === 'number' ? 0.5 : 1);
  }, families.length);
}
