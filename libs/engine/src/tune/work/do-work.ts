import { chooseRecipe, type ChoiceOptions } from '../choose/choose-recipe.js';
import { estimate } from '../choose/estimate.js';
import { dataFindings } from '../inspect/data-findings.js';
import type { Plan } from '../request/plan.js';
import { blends, mayAverageFolds } from '../run/keeping.js';
import type { Outcome, Results, Work, WorkOf } from '../run/tasks.js';
import type { FoldResult } from '../run/trial-record.js';
import type { Candidate } from '../search/strategy.js';
import { sharingGroups } from '../settings.js';
import type { Bench } from './bench.js';
import { finalModel } from './final-model.js';
import { loadLeaders } from './load-leaders.js';
import { outOfFoldRows } from './out-of-fold-rows.js';
import { pathSteps, pruningReport, scoringAlpha, thinned } from './pruning-report.js';
import { scoreFits, scoreFold } from './score-folds.js';

/** A model's reports are made from the stored model, outside the search. */
export type SearchWork = Exclude<Work, { kind: 'reports' }>;

type Workers = {
  [Kind in SearchWork['kind']]: (bench: Bench, work: WorkOf<Kind>) => Results[Kind] | Promise<Results[Kind]>;
};

function choiceOptions(plan: Plan): ChoiceOptions {
  return { ...plan.request.search, mayAverage: mayAverageFolds(plan) };
}

/** [folds][candidates] */
function allFolds(
  { problem, shouldStop }: Bench,
  candidates: Candidate[],
  withTrainScore = false,
): FoldResult[][] {
  return problem.folds.flatMap((_, fold) =>
    shouldStop() ? [] : [scoreFold(problem, { candidates, fold, withTrainScore, shouldStop })],
  );
}

const WORKERS: Workers = {
  path({ problem }, { candidate, mostSteps }) {
    const alphas = [
      ...new Set(pathSteps(problem, candidate.params).map((step) => scoringAlpha(problem, step))),
    ];
    return { alphas: thinned(alphas, mostSteps), steps: alphas.length };
  },
  folds: (bench, { fits }) => scoreFits(bench, fits),
  baseline: (bench, { candidate }) => allFolds(bench, [candidate]).map(([{ score }]) => score),
  inspect: ({ problem }) => dataFindings(problem),
  async blend(bench, { leaders }) {
    return chooseRecipe(bench.problem, await loadLeaders(bench, leaders), choiceOptions(bench.plan));
  },
  async estimate(bench, { leaders }) {
    const { problem, plan } = bench;
    return estimate(problem, await loadLeaders(bench, leaders), {
      ...choiceOptions(plan),
      blends: blends(plan),
    });
  },
  model: (bench, { recipe }) => finalModel(bench, recipe),
  async 'pruning-path'(bench, { candidate }) {
    return {
      stored: await bench.storePruningPath(pruningReport(bench.problem, candidate.params, bench.shouldStop)),
    };
  },
  'train-scores': (bench, { trials }) =>
    sharingGroups(trials, bench.plan.shape).flatMap((group) => {
      const byFold = allFolds(
        bench,
        group.map(({ candidate }) => candidate),
        true,
      );
      return group.map(({ trial }, at) => ({
        trial,
        scores: byFold.map((results) => results[at].trainScore ?? null),
      }));
    }),
  async predictions(bench, { recipe }) {
    const { problem, plan, shouldStop } = bench;
    const model = recipe.averagesFolds ? await bench.model() : undefined;
    return {
      stored: await bench.storeRows(
        outOfFoldRows(problem, recipe, plan.request.cv.repeats, { model, shouldStop }),
      ),
    };
  },
};

/** A model is valid as far as it got, and so is a watched fold, which has no set number of rounds. */
function isValidWhenStopped(work: SearchWork): boolean {
  if (work.kind !== 'folds') return work.kind === 'model';
  return work.fits.every(({ trials }) => trials[0].candidate.watched);
}

/** Other work that was told to stop has nothing to show. */
export async function doWork(bench: Bench, work: SearchWork): Promise<Outcome> {
  const worker = WORKERS[work.kind] as (bench: Bench, work: SearchWork) => Promise<Results[Work['kind']]>;
  const result = await worker(bench, work);
  return bench.shouldStop() && !isValidWhenStopped(work) ? { stopped: true } : { result };
}
