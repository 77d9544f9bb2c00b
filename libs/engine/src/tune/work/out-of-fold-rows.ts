import { decideClass } from '../../metrics/confusion.js';
import { selectRows } from '../../model/inputs.js';
import type { ClassLabel } from '../../model/model.js';
import { predict } from '../../model/predict.js';
import { predictionWidth } from '../../table/target.js';
import type { Problem } from '../problem.js';
import { foldModel, type FoldModelOptions, type Recipe } from '../recipe.js';

/**
 * A header, then each tested row as predicted by the fold model that did not see it: in the table's
 * order, repeat by repeat. `row` counts from 1, and `fold` from 0 as in `foldScores`.
 */
export function* outOfFoldRows(
  problem: Problem,
  recipe: Recipe,
  repeats: number,
  options: FoldModelOptions,
): Generator<ClassLabel[]> {
  const { blank, folds, inputs, sourceRows, data, metric } = problem;
  const { classes } = blank;
  const width = predictionWidth(data.target);
  const rule = { ...metric.spec, threshold: recipe.threshold ?? blank.threshold };
  yield ['row', 'fold', 'actual', 'prediction', ...classes.map((label) => `probability_${label}`)];
  for (let first = 0; first < folds.length; first += folds.length / repeats) {
    const foldOf = new Int32Array(inputs.rowCount).fill(-1);
    const predicted = new Float64Array(inputs.rowCount * width);
    for (let fold = first; fold < first + folds.length / repeats; fold++) {
      if (options.shouldStop?.()) return;
      const { test } = folds[fold];
      const predictions = predict(foldModel(problem, recipe, fold, options), selectRows(inputs, test));
      test.forEach((row, at) => {
        foldOf[row] = fold;
        predicted.set(predictions.subarray(at * width, (at + 1) * width), row * width);
      });
    }
    for (const [row, fold] of foldOf.entries()) {
      if (fold < 0) continue;
      const actual = data.target.values[row];
      const own = predicted.subarray(row * width, (row + 1) * width);
      const answer =
        classes.length > 0 ? [classes[actual], classes[decideClass(predicted, row, width, rule)]] : [actual];
      yield [sourceRows[row] + 1, fold, ...answer, ...own];
    }
  }
}
