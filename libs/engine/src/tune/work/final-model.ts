import { createMetric } from '../../metrics/registry.js';
import { scoreRows } from '../../metrics/score.js';
import { fromBinary } from '../../model/format/binary.js';
import type { Model } from '../../model/model.js';
import { predict } from '../../model/predict.js';
import { allRows } from '../../table/rows.js';
import { ALL_ROWS, fitCandidate, type Fitted } from '../fit-candidates.js';
import type { Problem } from '../problem.js';
import { assembleModel, type Recipe } from '../recipe.js';
import type { Results } from '../run/tasks.js';
import type { Bench } from './bench.js';

/** Fits a recipe, scores it once on the test rows, and fits it again with them if that was asked. */
export async function finalModel(bench: Bench, recipe: Recipe): Promise<Results['model']> {
  let interrupted = false;
  const fit = (problem: Problem, part: number, fold: number): Fitted => {
    const result = fitCandidate(problem, recipe.parts[part].candidate, {
      fold,
      shouldStop: bench.shouldStop,
    });
    interrupted ||= result.interrupted && bench.shouldStop();
    return result.fitted;
  };
  const onAllRows = (problem: Problem): Model =>
    assembleModel(
      problem.blank,
      recipe,
      recipe.parts.map((_, part) => [fit(problem, part, ALL_ROWS)]),
    );
  const fromFolds = async (problem: Problem): Promise<Model> => {
    const fits: Fitted[][] = [];
    for (const [part, { trial }] of recipe.parts.entries()) {
      const kept = await bench.kept(trial, 'fitted');
      fits.push(
        problem.folds.map((_, fold) =>
          kept[fold] ? fromBinary<Fitted>(kept[fold]) : fit(problem, part, fold),
        ),
      );
    }
    return assembleModel(problem.blank, recipe, fits);
  };

  let model = recipe.averagesFolds ? await fromFolds(bench.problem) : onAllRows(bench.problem);
  const testScore = scoreOnTest(bench, model);
  if (bench.plan.request.test?.refit) {
    const wasWhole = !interrupted;
    const refitted = onAllRows(await bench.refitProblem());
    // A whole model without the test rows beats part of one with them.
    if (!interrupted) model = refitted;
    return { ...(await summary(bench, model)), testScore, interrupted: !wasWhole, refitSkipped: interrupted };
  }
  return { ...(await summary(bench, model)), testScore, interrupted };
}

async function summary(bench: Bench, model: Model): Promise<Pick<Results['model'], 'nodes' | 'stored'>> {
  const nodes = model.members.reduce(
    (sum, { member }) => sum + (member.kind === 'trees' ? member.trees.feature.length : 0),
    0,
  );
  return { nodes, stored: await bench.storeModel(model) };
}

function scoreOnTest({ test, problem }: Bench, model: Model): number | null {
  if (!test) return null;
  const metric = createMetric({ ...problem.metric.spec, threshold: model.threshold });
  return scoreRows(metric, test.target, allRows(test.inputs.rowCount), predict(model, test.inputs));
}
