import type { FoldReport } from '#contracts/report-orders.js';
import { HeldOut, type HeldOutReport, type Study } from '#engine/explain/reports/held-out.js';
import { featureSources } from '#engine/model/features.js';
import { toBinary } from '#engine/model/format/binary.js';
import { deriveSeed } from '#engine/table/random.js';
import type { SharedProblem } from '#engine/tune/prepare/shared-problem.js';
import type { Problem } from '#engine/tune/problem.js';
import { foldModel, type Recipe } from '#engine/tune/recipe.js';
import { fitIntervals } from '#engine/tune/work/fit-intervals.js';
import { outOfBagScores } from '#engine/tune/work/out-of-bag.js';
import { openModel, type SharedModel } from '#platform/models/model-cache.js';
import { openProblem } from '../jobs/open-problem.js';
import { isRaised, type StopFlag } from '../jobs/stop-flag.js';

export interface FoldWork {
  readonly model: SharedModel;
  readonly problem: SharedProblem;
  readonly recipe: Recipe;
  readonly kinds: readonly FoldReport[];
  readonly stop: StopFlag;
}

function open(work: FoldWork): { problem: Problem; heldOut: HeldOut; shouldStop: () => boolean } {
  const { problem } = openProblem(work.problem);
  const heldOut = new HeldOut(
    openModel(work.model),
    { inputs: problem.inputs, target: problem.data.target },
    problem.metric,
    'folds',
  );
  return { problem, heldOut, shouldStop: () => isRaised(work.stop) };
}

/** Refits one fold, and measures that model on the fold's own test rows only. */
export function studyFold({ fold, ...work }: FoldWork & { fold: number }): Study {
  const { problem, heldOut, shouldStop } = open(work);
  const model = foldModel(problem, work.recipe, fold, { model: openModel(work.model), shouldStop });
  // Intervals come from the evaluation's predictions, and draw on the most important columns.
  const kinds = work.kinds.flatMap((kind): HeldOutReport[] =>
    kind === 'interval' ? ['evaluation', 'importance'] : [kind],
  );
  const { folds, seed } = problem;
  return heldOut.study(kinds, {
    model,
    rows: folds[fold].test,
    among: folds.length,
    seed: deriveSeed(seed, fold),
    shouldStop,
  });
}

export function scoreOutOfBag(work: FoldWork): (number | null)[] {
  const { problem, heldOut, shouldStop } = open(work);
  return outOfBagScores(problem, work.recipe.parts[0].candidate, heldOut.stops, shouldStop);
}

interface Summing extends FoldWork {
  readonly kind: FoldReport;
  readonly studies: readonly Study[];
  readonly outOfBag?: readonly (number | null)[];
}

/** One report as JSON text. */
export function sumStudies({ kind, studies, outOfBag, ...work }: Summing): string {
  const { problem, heldOut } = open(work);
  if (kind === 'curves') return JSON.stringify(heldOut.curves(studies, outOfBag));
  if (kind !== 'interval') return JSON.stringify(heldOut[kind](studies));
  const ranks = new Map(heldOut.importance(studies).features.map(({ name }, rank) => [name, rank]));
  const relevance = featureSources(problem.blank).map(
    ([input]) => -(ranks.get(problem.blank.inputs[input].name) ?? 0),
  );
  const interval = fitIntervals(problem, heldOut.predictions(studies), relevance);
  return JSON.stringify(Buffer.from(toBinary(interval)).toString('base64'));
}
