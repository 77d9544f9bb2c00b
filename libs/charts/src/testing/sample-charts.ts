import { comparisonChart } from '../comparison.js';
import { contributionsChart, rowContributionsChart } from '../contributions.js';
import { curvesCharts } from '../curves.js';
import { partialDependenceChart } from '../dependence/partial-dependence.js';
import { evaluationCharts } from '../evaluation/evaluation.js';
import { importanceCharts } from '../importance.js';
import { profileChart } from '../profile.js';
import { pruningPathChart } from '../pruning-path.js';
import { silhouetteChart } from '../tree/silhouette.js';
import { splitsChart } from '../tree/splits.js';
import { treeChart } from '../tree/tree.js';
import { validationCurveChart } from '../validation-curve.js';

const scoring = { metric: 'rmse', higherIsBetter: false };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const noise = (index) => Math.abs(Math.sin(index * 12.9898 + 1) * 43758.5453) % 1;

/** A complete tree whose nodes are numbered level by level, and collapse at an alpha of 1 / (id + 1). */
export function sampleTree(names, depth): any {
  const nodes = times(2 ** (depth + 1) - 1, (id) => {
    const level = Math.floor(Math.log2(id + 1));
    const samples = 10 * 2 ** (depth - level);
    const value = names.map((_, at) => (at === id % names.length ? 0.8 : 0.2 / names.length));
    const feature = names[id % names.length];
    const split = {
      feature,
      question: `${feature} ≤ 1.5`,
      left: 2 * id + 1,
      right: 2 * id + 2,
      pruneAlpha: 1 / (id + 1),
    };
    return { id, depth: level, samples, weight: samples, impurity: 0.3, value, ...(level < depth && split) };
  });
  return {
    tree: 0,
    treeCount: 1,
    nodeCount: nodes.length,
    algorithm: 'tree',
    target: names[0],
    classes: names,
    nodes,
  };
}

function evaluations(names) {
  const along = (make) => times(40, (step) => make(step / 39));
  const classes: any = {
    task: 'classification',
    classes: names,
    confusion: names.map((_, i) =>
      names.map((_, j) => (i === j ? 120 : Math.floor(noise(i * 31 + j) ** 9 * 30))),
    ),
    perClass: names.map((name, i) => ({
      class: name,
      support: 130,
      recall: noise(i),
      precision: i ? noise(-i) : null,
    })),
    curves: names.map((name, i) => ({
      class: name,
      rocAuc: 0.9,
      averagePrecision: noise(i),
      roc: along((t) => ({ falsePositiveRate: t ** (2 + i), truePositiveRate: t })),
      precisionRecall: along((t) => ({ recall: t, precision: 1 - 0.8 * t ** (2 + i) })),
      calibration: times(10, (bin) => ({ predicted: bin / 10, actual: (bin + noise(i + bin)) / 10 })),
    })),
  };
  const numbers: any = {
    task: 'regression',
    target: names[0],
    residuals: times(300, (i) => ({
      predicted: i * 900,
      actual: i * (700 + 400 * noise(i)),
      residual: noise(i) - 0.5,
    })),
    deciles: times(10, (i) => ({ decile: i + 1, expected: i * 1e-6, actual: (i + noise(i)) * 1e-6 })),
  };
  return { ...evaluationCharts(classes), ...evaluationCharts(numbers) };
}

function dependences(names) {
  const numbers = times(12, (i) => i * i);
  const report = (types, grid, more): any => ({
    features: types.map((type, i) => ({ name: names[i % names.length], type })),
    target: names[0],
    grid,
    average: grid.map((_, i) => Math.sqrt(i)),
    points: times(200, (i) => ({ x: grid[i % grid.length], y: noise(i) * 121, actual: 4 * noise(-i) })),
    ...more,
  });
  const individual = times(5, (row) => numbers.map((_, i) => Math.sqrt(i) * (0.7 + row / 8)));
  const pair = { secondGrid: numbers, average: names.map((_, i) => numbers.map((y) => y * noise(i))) };
  return {
    dependence: partialDependenceChart(report(['number'], numbers, { individual })),
    dependenceOnDates: partialDependenceChart(
      report(
        ['datetime'],
        numbers.map((day) => 1.6e9 + day * 86_400),
        {},
      ),
    ),
    dependenceOnCategories: partialDependenceChart(report(['category'], [...names, null], {})),
    dependenceOnPair: partialDependenceChart(report(['category', 'number'], names, pair)),
  };
}

/** One of every chart, with `names` for all that a user names: columns, classes and categories. */
export function sampleCharts(names: string[]) {
  const tree = sampleTree(names, 3);
  const features = names.map((name, i) => ({
    ...{
      name,
      gain: 0.3 / (i + 1),
      permutation: 9 / (i + 1) - 0.5,
      permutationStd: 0.6,
      meanAbsolute: 1 / (i + 1),
    },
    points: times(60, (row) => ({
      value: i % 3 === 2 ? name : row,
      contribution: (row / 30 - noise(row) - 0.5) / (i + 1),
    })),
  }));
  const [permutation, gain] = importanceCharts({ ...scoring, features } as any);
  const rounds = times(50, (i) => ({
    trees: i + 1,
    trainScore: 9 / (i + 3),
    cvScore: 1 + 7 / (i + 3),
    error: 0.4,
    say: noise(i),
  }));
  const [curves, votes] = curvesCharts({ ...scoring, rounds });
  const scores = (i) => ({ trainScore: 30 + i * 3, cvScore: 60 + (i - 6) ** 2 / 4, cvStd: 3 });
  const steps = times(12, (i) => ({ alpha: i * i, leaves: (12 - i) ** 2, impurity: i, ...scores(i) }));
  const validation = (values): any => ({
    ...{ ...scoring, param: 'max_depth', algorithm: 'tree', others: 'fixed' },
    points: values.map((value, i) => ({ value, ...scores(i) })),
  });
  const splits = (items): any => ({
    feature: names[0],
    criterion: 'gini',
    node: { samples: 40, impurity: 0.5 },
    candidates: items.length,
    items,
  });
  const explained = { scale: 'log_odds', exact: true, class: names[0] } as const;
  const contributions = Object.fromEntries(names.map((name, i) => [name, noise(i) - 0.5]));
  const items = ['boosting', 'linear', 'constant'].map((algorithm, i) => ({
    algorithm,
    baseline: i > 0,
    foldScores: [62, 66, null],
    ...scores(5 - i),
  }));
  const top = names.map((value, i) => ({ value, count: 100 - i }));
  return {
    ...evaluations(names),
    ...dependences(names),
    ...{ permutation, gain, curves, votes },
    contributions: contributionsChart({ ...explained, features } as any),
    rowContributions: rowContributionsChart({ baseValue: 1, contributions }, explained),
    pruningPath: pruningPathChart({ ...scoring, steps, bestAlpha: 36, simplestAlpha: 64 }),
    comparison: comparisonChart({ ...scoring, items } as any),
    validationCurve: validationCurveChart(validation([0.001, 0.01, 0.1, 1])),
    mixedValidationCurve: validationCurveChart(validation([2, 4, 8, null])),
    tree: treeChart(tree),
    silhouette: silhouetteChart(tree, tree.nodes.slice(0, 5), 1),
    splits: splitsChart(
      splits(times(40, (i) => ({ threshold: i, impurity: 0.3 + (i - 20) ** 2 / 2000, chosen: i === 20 }))),
    ),
    categorySplits: splitsChart(
      splits(names.map((name, i) => ({ categories: [name], impurity: noise(i) / 2, chosen: !i }))),
    ),
    histogram: profileChart({
      name: names[0],
      type: 'number',
      min: 0,
      max: 3,
      histogram: { edges: [0, 1, 2, 3], counts: [4, 9, 1] },
    } as any),
    commonest: profileChart({ name: names[0], type: 'category', top } as any),
  };
}
