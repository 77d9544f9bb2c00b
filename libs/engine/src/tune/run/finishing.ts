import { firstParts, plainRecipe, type Recipe } from '../recipe.js';
import { deadlines, finalFitSeconds, MODEL_REPORTS } from './clock.js';
import { blends, leaderSummaries } from './keeping.js';
import { askFor, fitCost, recipeCost } from './report-tasks.js';
import { notePostponed, noteResults } from './result-findings.js';
import type { Run } from './run.js';
import { select } from './select.js';
import { type Choice, hasEnded } from './state.js';
import type { Ranked, TrialRecord } from './trial-record.js';

const sameRecipe = (a: Recipe, b: Recipe): boolean => JSON.stringify(a) === JSON.stringify(b);

export function plainChoice({ record, foldScores }: Ranked): Choice {
  return { trial: record.number, recipe: plainRecipe(record.number, record.candidate), foldScores };
}

export function fitModelOf(run: Run, { number, candidate }: TrialRecord): void {
  fitModel(run, plainRecipe(number, candidate));
}

/** Sees to it that this model, and no other, is fitted or being fitted. */
function fitModel(run: Run, recipe: Recipe): void {
  const { staged } = run.state;
  if (staged && sameRecipe(staged.recipe, recipe)) return;
  discardStaged(run);
  run.dropTasks(run.tasksOf('model').filter(({ work }) => !sameRecipe(work.recipe, recipe)));
  if (run.tasksOf('model').length > 0) return;
  run.addTask({
    work: { kind: 'model', recipe },
    ...recipeCost(run, recipe, 1),
    stopAt: deadlines(run)?.fit,
  });
}

function discardStaged({ state, deliveries }: Run): void {
  if (state.staged) deliveries.push({ kind: 'unstaged', stored: state.staged.stored });
  state.staged = undefined;
}

/** Of the trials whose final fit has time to end, if there are any. */
function selectInTime(run: Run): Ranked | undefined {
  const secondsLeft = (deadlines(run)?.fit ?? Infinity) - run.now.elapsed;
  const started = [run.state.staged?.recipe, ...run.tasksOf('model').map(({ work }) => work.recipe)];
  const inTime = ({ record }: Ranked): boolean =>
    finalFitSeconds(run, record) <= secondsLeft ||
    started.some((recipe) => recipe?.parts[0].trial === record.number);
  const best = select(run, run.ranking);
  const chosen = select(run, run.ranking.filter(inTime)) ?? best;
  if (chosen !== best)
    run.note(
      'best_too_slow',
      `Trial ${best?.record.number} scored best, but its final fit would not have ended in time.`,
    );
  return chosen;
}

/** Asks for the reports of the search as a whole. */
export function endSearch(run: Run): void {
  run.state.phase = 'choose';
  run.state.trialsTotal = run.trials.length;
  choose(run);
  if (hasEnded(run.state)) return;
  for (const kind of ['estimate', 'pruning-path'] as const) {
    if (run.plan.request.reports.includes(kind)) askFor(run, { kind });
  }
}

/** Settles on a trial, or asks for the blend whose outcome settles it. */
export function choose(run: Run): void {
  const { plan, state } = run;
  if (run.tasksOf('blend').length > 0) return;
  if (run.ranking.length === 0) return fail(run, whyNoTrial(run));
  if (blends(plan) && !state.withoutBlend) {
    return run.addTask({ work: { kind: 'blend', leaders: leaderSummaries(run) }, ...fitCost(run, [], 0) });
  }
  const winner = selectInTime(run);
  if (!winner) {
    const least = Math.ceil(Math.min(...run.ranking.map(({ nodes }) => nodes)) * (state.growth ?? 1));
    return fail(
      run,
      `No model fits in maxNodes: the smallest has about ${least} nodes. Raise it, or try smaller trees.`,
    );
  }
  state.choice = plainChoice(winner);
  state.phase = 'fit';
}

function whyNoTrial({ trials }: Run): string {
  const error = trials.find(({ status }) => status === 'failed')?.error;
  return error
    ? `No trial succeeded. The first to fail said: ${error}`
    : 'No trial ran on all rows and folds.';
}

/** Makes the chosen model the job's once it is fitted, or else chooses again. */
export function fitChoice(run: Run, choice: Choice): void {
  const { plan, state } = run;
  fitModel(run, choice.recipe);
  if (!state.staged) return;
  const { nodes, parts, testScore, interrupted, refitSkipped, stored } = state.staged;
  if (nodes > (plan.request.search.maxNodes ?? Infinity)) {
    // More rows grow larger trees than the folds did.
    const foldNodes = run.ranking.find(({ record }) => record.number === choice.trial)?.nodes ?? nodes;
    if (!blends(plan) || state.withoutBlend) state.growth = (nodes + 0.5) / foldNodes;
    discardStaged(run);
    return chooseAgain(run);
  }
  if (interrupted)
    run.note(
      'final_fit_cut_short',
      'The time limit stopped the final fit early, so the model has fewer trees than its cvScore is for.',
    );
  if (refitSkipped)
    run.note('refit_skipped', 'The time limit left no time to fit the model on the test rows too.');
  state.choice = { ...choice, recipe: firstParts(choice.recipe, parts) };
  run.deliveries.push({ kind: 'best-model', stored, choice: state.choice });
  Object.assign(state, { phase: 'report', staged: undefined, testScore });
  if (MODEL_REPORTS.some((name) => plan.request.reports.includes(name))) {
    // Its fits ask for their own memory.
    const { seconds } = recipeCost(run, choice.recipe, plan.shape.folds);
    run.addTask({ key: 'reports', work: { kind: 'reports' }, seconds, bytes: 0 });
  }
}

export function chooseAgain({ state }: Run): void {
  state.withoutBlend = true;
  state.phase = 'choose';
}

export function awaitReports(run: Run): void {
  const end = deadlines(run)?.job;
  if (run.tasks.size > 0 && run.now.elapsed < (end ?? Infinity)) {
    run.wakeAt = end;
    return;
  }
  if (run.tasks.size > 0) notePostponed(run);
  noteResults(run);
  close(run, 'succeeded', 'The job has ended.');
}

export function fail(run: Run, error: string): void {
  Object.assign(run.state, { error, choice: undefined });
  close(run, 'failed', 'The job failed.');
}

/** Ends the job and all its work. Finished trials stay. */
export function close(run: Run, phase: 'succeeded' | 'failed' | 'cancelled', why: string): void {
  for (const { number } of run.running()) run.endTrial(number, 'cancelled', why);
  run.dropTasks(run.tasks.values());
  discardStaged(run);
  run.state.phase = phase;
}
