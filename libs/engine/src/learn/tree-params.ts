import { z } from 'zod';
import type { ProblemShape } from './learner.js';
import type { ParamsOf, ParamSpec, ParamSpecs } from './params.js';

export const MAX_ESTIMATORS = 100_000;
export const MAX_BINS = 255;

/** Up to 1, a share; a whole number above 1, or `{count}`, a count. */
const amount = z.union([z.number().gt(0).max(1), z.int().min(2), z.strictObject({ count: z.int().min(1) })]);
export type Amount = z.infer<typeof amount>;

const share = z.number().gt(0).lt(1);

export function estimators(description: string, fallback: number): ParamSpec<number> {
  return { description, schema: z.int().min(1).max(MAX_ESTIMATORS), default: fallback, range: 'integer' };
}

function defaultCriterion({ task, hasExposure }: ProblemShape): string {
  if (task === 'classification') return 'gini';
  return hasExposure ? 'poisson' : 'squared_error';
}

export const treeParams = {
  criterion: {
    description: 'The impurity that splits reduce: gini or entropy for classes; the others for numbers.',
    schema: z.enum([
      'gini',
      'entropy',
      'log_loss',
      'squared_error',
      'friedman_mse',
      'absolute_error',
      'poisson',
    ]),
    default: defaultCriterion,
  },
  max_depth: {
    description: 'The most questions from root to leaf; null for no limit.',
    schema: z.int().min(1).nullable(),
    default: null,
    range: 'integer',
  },
  min_samples_split: {
    description: 'The fewest rows that a node needs to be split; below 1, a share of the rows.',
    schema: z.union([z.int().min(2), share]),
    default: 2,
    range: 'integer',
  },
  min_samples_leaf: {
    description: 'The fewest rows in a leaf; below 1, a share of the rows.',
    schema: z.union([z.int().min(1), share]),
    default: 1,
    range: 'integer',
  },
  max_leaf_nodes: {
    description: 'The most leaves, grown best split first; null for no limit.',
    schema: z.int().min(2).nullable(),
    default: null,
    range: 'integer',
  },
  min_impurity_decrease: {
    description: 'The least that a split must lower the weighted impurity of the whole tree.',
    schema: z.number().min(0),
    default: 0,
    range: 'real',
  },
  max_features: {
    description: 'The columns tried at each split: a share, a count, "sqrt", "log2", or null for all.',
    schema: z.union([amount, z.enum(['sqrt', 'log2'])]).nullable(),
    default: null,
    range: 'real',
  },
  class_weight: {
    description: 'A weight for each class by its label, or "balanced" to weigh all classes alike.',
    schema: z.union([z.literal('balanced'), z.record(z.string(), z.number().gt(0))]).nullable(),
    default: null,
  },
  ccp_alpha: {
    description: 'The impurity that each leaf must save to survive cost-complexity pruning.',
    schema: z.number().min(0),
    default: 0,
    range: 'real',
  },
} satisfies ParamSpecs;

export const baggingParams = {
  ...treeParams,
  n_estimators: estimators('The number of trees.', 10),
  bootstrap: {
    description: 'Whether each tree learns from rows drawn with replacement, or from all rows.',
    schema: z.boolean(),
    default: true,
  },
  max_samples: {
    description: 'The rows drawn for each tree: a share, a count, or null for as many as there are.',
    schema: amount.nullable(),
    default: null,
    range: 'real',
  },
  max_bins: {
    description: 'The most bins that a number column is cut into; null for exact splits.',
    schema: z.int().min(2).max(MAX_BINS).nullable(),
    default: MAX_BINS,
    range: 'integer',
  },
} satisfies ParamSpecs;

export const forestParams = {
  ...baggingParams,
  n_estimators: estimators('The number of trees.', 100),
  max_features: {
    ...treeParams.max_features,
    default: ({ task }) => (task === 'classification' ? 'sqrt' : null),
  },
} satisfies ParamSpecs;

export const extraTreesParams = {
  ...forestParams,
  bootstrap: { ...forestParams.bootstrap, default: false },
} satisfies ParamSpecs;

export const adaboostParams = {
  n_estimators: estimators('The most rounds.', 50),
  learning_rate: {
    description: "Scales each round's say, and with it how fast row weights shift.",
    schema: z.number().gt(0).max(100),
    default: 1,
    range: 'real',
  },
  max_depth: { ...treeParams.max_depth, default: 1 },
  class_weight: treeParams.class_weight,
} satisfies ParamSpecs;

function defaultLoss({ task, hasExposure }: ProblemShape): string {
  if (task === 'classification') return 'log_loss';
  return hasExposure ? 'poisson' : 'squared_error';
}

export const boostingParams = {
  loss: {
    description: 'What the trees reduce: log_loss for classes; the others for numbers.',
    schema: z.enum([
      'log_loss',
      'squared_error',
      'absolute_error',
      'huber',
      'quantile',
      'poisson',
      'gamma',
      'tweedie',
    ]),
    default: defaultLoss,
  },
  n_estimators: estimators('The most rounds. With three or more classes, a round has a tree for each.', 100),
  learning_rate: {
    description: "Shrinks each tree's step.",
    schema: z.number().gt(0).max(10),
    default: 0.1,
    range: 'real',
  },
  max_depth: treeParams.max_depth,
  max_leaf_nodes: {
    ...treeParams.max_leaf_nodes,
    description: 'The most leaves, grown best split first. 31 unless max_depth is given; null for no limit.',
    default: (_problem, given) => ((given.max_depth ?? null) === null ? 31 : null),
  },
  min_samples_leaf: { ...treeParams.min_samples_leaf, default: 20 },
  l2_regularization: {
    description: 'Pulls leaf values towards 0, small leaves most.',
    schema: z.number().min(0),
    default: 0,
    range: 'real',
  },
  subsample: {
    description: 'The share of rows drawn for each round.',
    schema: z.number().gt(0).max(1),
    default: 1,
    range: 'real',
  },
  max_features: treeParams.max_features,
  colsample_bytree: {
    description:
      'The share of columns drawn for each tree. Unlike max_features, it also saves most of their cost.',
    schema: z.number().gt(0).max(1),
    default: 1,
    range: 'real',
  },
  splitter: {
    description: 'Whether each column offers its best threshold, or one drawn at random.',
    schema: z.enum(['best', 'random']),
    default: 'best',
  },
  max_bins: {
    description: 'The most bins that a number column is cut into.',
    schema: z.int().min(2).max(MAX_BINS),
    default: MAX_BINS,
    range: 'integer',
  },
  class_weight: treeParams.class_weight,
  monotonic_cst: {
    description: 'By column name: 1 if the prediction may only rise with it, -1 if only fall.',
    schema: z.record(z.string(), z.literal([-1, 0, 1])).nullable(),
    default: null,
  },
  early_stopping: {
    description: 'Whether to stop once the loss on rows set aside from training no longer falls.',
    schema: z.boolean(),
    default: false,
  },
  n_iter_no_change: {
    description: 'How many rounds early stopping waits for a new best.',
    schema: z.int().min(1),
    default: 10,
    range: 'integer',
  },
  quantile: {
    description:
      'The quantile that the quantile loss predicts; for huber, the share of errors treated as squared.',
    schema: share,
    default: (_problem, given) => (given.loss === 'huber' ? 0.9 : 0.5),
    range: 'real',
  },
  power: {
    description: "The tweedie loss's variance power, between Poisson (1) and gamma (2).",
    schema: z.number().gt(1).lt(2),
    default: 1.5,
    range: 'real',
  },
} satisfies ParamSpecs;

export type TreeParams = ParamsOf<typeof treeParams>;
export type ForestParams = ParamsOf<typeof forestParams>;
export type AdaboostParams = ParamsOf<typeof adaboostParams>;
export type BoostingParams = ParamsOf<typeof boostingParams>;
