import { makeFeatures } from '../model/features.js';
import type { Model } from './model.js';

/** For each feature, how many categories it has; 0 for a number. */
export function levelCounts({ inputs, features }: Model): number[] {
  const columns = inputs.map(({ levels }) => ({
    values: new Float64Array(),
    levelCount: levels?.length ?? 0,
  }));
  return makeFeatures(features, { rowCount: 0, columns }).columns.map(({ levelCount }) => levelCount);
}
