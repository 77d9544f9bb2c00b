const BOOST = { n_estimators: [100], learning_rate: [0.1], max_leaf_nodes: [31], min_samples_leaf: [20] };
const FOREST = { n_estimators: [30], max_features: ['sqrt'], min_samples_leaf: [1, 5] };
const TREE = { max_depth: [4, 8, 12, null], min_samples_leaf: [1, 5, 20], ccp_alpha: [0, 1e-4, 1e-3] };
const MIXED = { rows: 40_000, numbers: 10, levels: [3, 8, 20, 40] };
const NUMBERS = { rows: 20_000, numbers: 12 };

const boosting = (table, grid = {}) => ({ table, algorithm: 'boosting', grid: { ...BOOST, ...grid } });

export const CASES = {
  'boosting-small': boosting(
    { ...MIXED, rows: 1000 },
    { learning_rate: [0.02, 0.05, 0.1], max_leaf_nodes: [4, 8, 16], min_samples_leaf: [5, 10, 20] },
  ),
  'boosting-mixed': boosting(MIXED, { learning_rate: [0.05, 0.1], max_leaf_nodes: [15, 63] }),
  'boosting-regression': boosting(
    { ...MIXED, classes: 0 },
    { learning_rate: [0.05, 0.1], max_leaf_nodes: [15, 63] },
  ),
  'boosting-rounds': boosting(NUMBERS, { n_estimators: [100, 200, 400, 800] }),
  'boosting-categories': boosting({ rows: 300_000, numbers: 8, levels: [10, 100, 4000], folds: 3 }),
  'boosting-wide': boosting({ rows: 5000, numbers: 1000, folds: 3 }, { n_estimators: [50] }),
  'boosting-large': boosting({ rows: 1_000_000, numbers: 28, folds: 3 }),
  'boosting-100-classes': boosting(
    { ...NUMBERS, classes: 100, folds: 3 },
    { n_estimators: [20], learning_rate: [0.03] },
  ),
  'boosting-weights': boosting({ ...MIXED, weighted: true }, { max_leaf_nodes: [15, 63] }),
  'boosting-gaps': boosting({ rows: 50_000, numbers: 30, gaps: 0.4 }),
  'boosting-zeros': boosting({ rows: 50_000, numbers: 300, zeros: 0.97, folds: 3 }),
  'boosting-absolute': boosting(
    { ...MIXED, classes: 0 },
    { loss: ['absolute_error'], max_leaf_nodes: [15, 63] },
  ),
  'forest-classes': { table: NUMBERS, algorithm: 'forest', grid: FOREST },
  'forest-regression': {
    table: { ...NUMBERS, classes: 0 },
    algorithm: 'forest',
    grid: { ...FOREST, max_features: [0.5] },
  },
  'forest-100-classes': { table: { ...NUMBERS, classes: 100, folds: 3 }, algorithm: 'forest', grid: FOREST },
  'extra-trees': { table: NUMBERS, algorithm: 'extra_trees', grid: { ...FOREST, n_estimators: [100] } },
  adaboost: { table: NUMBERS, algorithm: 'adaboost', grid: { n_estimators: [100] } },
  'tree-pruning': { table: NUMBERS, algorithm: 'tree', grid: TREE },
  'tree-absolute': {
    table: { ...NUMBERS, classes: 0 },
    algorithm: 'tree',
    grid: { criterion: ['absolute_error'], min_samples_leaf: [5, 20] },
  },
};

/** What is run on a table of the user's. */
export const OWN_TABLE_CASES = Object.fromEntries(
  ['boosting-mixed', 'forest-classes', 'tree-pruning'].map((name) => [CASES[name].algorithm, CASES[name]]),
);
