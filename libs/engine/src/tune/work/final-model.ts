import { createMetric } from '../../metrics/registry.js';
import { scoreRows } from '../../metrics/score.js';
import { fromBinary } from '../../model/format/binary.js';
import type { Model } from '../../model/model.js';
import { predict } from '../../model/predict.js';
import { allRows } from '../../table/rows.js';
import { ALL_ROWS, fitCandidate, type Fitted } from '../fit-candidates.js';
import type { Problem } from '../problem.js';
import { assembleModel, firstParts, type Recipe } from '../recipe.js';
import type { Results } from '../run/tasks.js';
import type { Bench } from './bench.js';

interface Made {
  readonly model: Model;
  /** How many of the recipe's parts it holds. */
  readonly parts: number;
  readonly interrupted: boolean;
}

/** Fits a recipe, scores it once on the test rows, and fits it again with them if that was asked. */
export async function finalModel(bench: Bench, recipe: Recipe): Promise<Results['model']> {
  const made = recipe.averagesFolds
    ? await fromFolds(bench, recipe)
    : onAllRows(bench.problem, recipe, bench.shouldStop);
  const testScore = scoreOnTest(bench, made.model);
  const refitted = bench.plan.request.test?.refit
    ? onAllRows(await bench.refitProblem(), recipe, bench.shouldStop)
    : undefined;
  // A whole model without the test rows beats part of one with them.
  const { model, parts, interrupted } = refitted && !refitted.interrupted ? refitted : made;
  const nodes = model.members.reduce(
    (sum, { member }) => sum + (member.kind === 'trees' ? member.trees.feature.length : 0),
    0,
  );
  return {
    nodes,
    parts,
    testScore,
    interrupted,
    refitSkipped: refitted?.interrupted,
    stored: await bench.storeModel(model),
  };
}

/** When time runs out, the first part stays as far as it got. Any other would only dilute those that are whole. */
function onAllRows(problem: Problem, recipe: Recipe, shouldStop: () => boolean): Made {
  const fits: Fitted[][] = [];
  let interrupted = false;
  for (const { candidate } of recipe.parts) {
    const result = fitCandidate(problem, candidate, { fold: ALL_ROWS, shouldStop });
    interrupted = result.interrupted && shouldStop();
    if (!interrupted || fits.length === 0) fits.push([result.fitted]);
    if (interrupted) break;
  }
  return {
    model: assembleModel(problem.blank, firstParts(recipe, fits.length), fits),
    parts: fits.length,
    interrupted,
  };
}

/** A fold model that was too large to keep is fitted again. */
async function fromFolds(bench: Bench, recipe: Recipe): Promise<Made> {
  const { problem } = bench;
  const fits: Fitted[][] = [];
  for (const { trial, candidate } of recipe.parts) {
    const kept = await bench.kept(trial, 'fitted');
    const fitAgain = (fold: number): Fitted =>
      fitCandidate(problem, candidate, { fold, shouldStop: bench.shouldStop }).fitted;
    fits.push(problem.folds.map((_, fold) => (kept[fold] ? fromBinary<Fitted>(kept[fold]) : fitAgain(fold))));
  }
  return { model: assembleModel(problem.blank, recipe, fits), parts: fits.length, interrupted: false };
}

function scoreOnTest({ test, problem }: Bench, model: Model): number | null {
  if (!test) return null;
  const metric = createMetric({ ...problem.metric.spec, threshold: model.threshold });
  return scoreRows(metric, test.target, allRows(test.inputs.rowCount), predict(model, test.inputs));
}
