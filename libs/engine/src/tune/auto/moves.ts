import type { Params } from '../../learn/params.js';
import { FEWEST_ENCODED_LEVELS } from '../derive/encodings.js';
import { FEATURE_FAMILIES, type FeatureFamily } from '../derive/families.js';
import type { SearchShape } from '../search/strategy.js';
import { isCategory, type Style } from './style.js';

/** A step from one style to a neighbour. It returns the same style where it does not apply. */
export type Move = (style: Style, shape: SearchShape) => Style;

function withParams(style: Style, params: Params): Style {
  return { ...style, params: { ...style.params, ...params } };
}

function scaled(name: string, factor: number, least: number, most: number): Move {
  return (style) => {
    const value = Math.min(most, Math.max(least, Number(style.params[name]) * factor));
    return withParams(style, { [name]: least >= 1 ? Math.round(value) : Number(value.toPrecision(2)) });
  };
}

function adding(family: FeatureFamily, applies: (shape: SearchShape) => boolean): Move {
  return (style, shape) => {
    if (!applies(shape)) return style;
    return {
      ...style,
      features: FEATURE_FAMILIES.filter((one) => one === family || style.features.includes(one)),
    };
  };
}

function hasKeys({ columns }: SearchShape): boolean {
  return columns.some(({ type }) => type !== 'number');
}

function hasNumbers({ columns }: SearchShape): boolean {
  return columns.filter((column) => !isCategory(column) && column.distinct > 2).length > 1;
}

/** Effects that multiply are sums under the log link, and the Poisson loss still aims at the mean. */
const logLink: Move = (style, { task, metric, targetMin }) => {
  const aimsAtMean = task === 'regression' && metric.name !== 'mae' && metric.name !== 'pinball';
  return aimsAtMean && targetMin >= 0 ? withParams(style, { loss: 'poisson' }) : style;
};

/** Those that have gained most on other tables come first. */
export const MOVES: Readonly<Record<string, Move>> = {
  randomSplits: (style) => withParams(style, { splitter: 'random' }),
  crosses: adding('crosses', hasKeys),
  logLink,
  arithmetic: adding('arithmetic', hasNumbers),
  projections: adding('projections', hasNumbers),
  fewerLeaves: scaled('max_leaf_nodes', 1 / 3, 2, Infinity),
  moreLeaves: scaled('max_leaf_nodes', 3, 2, 512),
  smallerLeaves: scaled('min_samples_leaf', 1 / 4, 1, Infinity),
  largerLeaves: scaled('min_samples_leaf', 4, 1, 1000),
  moreColumns: scaled('colsample_bytree', 1.7, 0.1, 1),
  fewerColumns: scaled('colsample_bytree', 0.5, 0.1, 1),
  lessPenalty: scaled('l2_regularization', 0.03, 0.001, Infinity),
  encodings: adding('encodings', ({ columns }) =>
    columns.some((one) => isCategory(one) && one.distinct >= FEWEST_ENCODED_LEVELS),
  ),
  morePenalty: scaled('l2_regularization', 15, 0.001, 300),
  numberCrosses: adding('crosses', (shape) => !hasKeys(shape)),
  fewerRows: scaled('subsample', 0.6, 0.5, 1),
};
