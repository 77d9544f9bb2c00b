import { times, trainingData } from '../../learn/testing/fit.js';
import { makeFolds } from '../../metrics/folds.js';
import { createMetric } from '../../metrics/registry.js';
import { scoreRows } from '../../metrics/score.js';
import { allRows, gather } from '../../table/rows.js';

/** Columns as for `trainingData`. `basis` may hold groups or times. */
export function madeUpProblem(
  columns,
  targets,
  { classCount = 0, metric, names = [], ...basis }: any = {},
): any {
  const data = trainingData(columns, targets, { classCount });
  const inputs = columns.map((column, index) => ({
    name: names[index] ?? `x${index}`,
    type: column.levels ? 'category' : 'number',
  }));
  return {
    data,
    inputs: data.features,
    blank: {
      task: classCount > 0 ? 'classification' : 'regression',
      target: 'y',
      classes: times(classCount, (label) => label),
      inputs,
      features: inputs.map((_, input) => ({ kind: 'input', input })),
    },
    metric: createMetric({ name: metric ?? (classCount > 0 ? 'log_loss' : 'rmse') }),
    folds: makeFolds({ target: data.target, ...basis }, { folds: 5, seed: 0 }),
    seed: 0,
    sourceRows: allRows(targets.length),
    ...basis,
  };
}

/** Each guess is a number, or the chance of the second class, for every row. */
export function leadersOf(problem, guesses, nodes = guesses.map(() => 10)): any {
  const { metric, data, folds } = problem;
  const width = Math.max(1, data.target.classCount);
  const trials = guesses.map((guess, trial) => {
    const all = Float64Array.from(width === 2 ? guess.flatMap((chance) => [1 - chance, chance]) : guess);
    const predictions = folds.map(({ test }) => gather(all, test, width));
    const foldScores = folds.map(({ test }, fold) => scoreRows(metric, data.target, test, predictions[fold]));
    return {
      trial,
      candidate: { algorithm: 'tree', params: {} },
      foldScores,
      nodes: nodes[trial],
      rounds: 1,
      predictions,
    };
  });
  return { rows: folds.map(({ test }) => test), trials };
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
