import { InputError } from '../../table/input-error.js';
import type { Learner } from '../learner.js';
import type { ParamSpecs } from '../params.js';
import {
  baggingParams,
  extraTreesParams,
  forestParams,
  treeParams,
  type ForestParams,
  type TreeParams,
} from '../tree-params.js';
import { checkTreeParams } from './cart.js';
import { fitForest, type ForestKind } from './forest-fit.js';

const TASKS = ['classification', 'regression'] as const;
const ONE_EXACT_TREE = { n_estimators: 1, bootstrap: false, max_samples: null, max_bins: null };

/** Under a limit on leaves, a branch that is cut would have left room for another. */
function cutParams({ max_leaf_nodes }: TreeParams): string[] {
  return max_leaf_nodes === null ? ['ccp_alpha', 'max_depth', 'min_samples_split'] : ['ccp_alpha'];
}

export const treeLearner: Learner<TreeParams> = {
  name: 'tree',
  description:
    'One CART tree with exact splits and cost-complexity pruning: the model that a person can read.',
  tasks: TASKS,
  params: treeParams,
  sharedParams: cutParams,
  check: checkTreeParams,
  fit(request, report) {
    const variants = request.variants.map((params) => ({ ...params, ...ONE_EXACT_TREE }));
    fitForest({ algorithm: 'tree', randomThresholds: false }, { ...request, variants }, report);
  },
};

function forestOf(kind: ForestKind, params: ParamSpecs, description: string): Learner<ForestParams> {
  return {
    name: kind.algorithm,
    description,
    tasks: TASKS,
    params,
    sharedParams: (settings) => ['n_estimators', ...cutParams(settings)],
    check(settings, data) {
      checkTreeParams(settings, data);
      if (settings.max_samples !== null && !settings.bootstrap) {
        throw new InputError(
          'max_samples needs bootstrap: true; without it every tree takes all rows.',
          '/max_samples',
        );
      }
    },
    fit: (request, report) => fitForest(kind, request, report),
  };
}

export const baggingLearner = forestOf(
  { algorithm: 'bagging', randomThresholds: false },
  baggingParams,
  'The mean of trees grown on rows drawn with replacement.',
);

export const forestLearner = forestOf(
  { algorithm: 'forest', randomThresholds: false },
  forestParams,
  'A random forest: bagging in which each split chooses among a few columns drawn at random.',
);

export const extraTreesLearner = forestOf(
  { algorithm: 'extra_trees', randomThresholds: true },
  extraTreesParams,
  'Extremely randomised trees: a forest whose thresholds are drawn at random.',
);
