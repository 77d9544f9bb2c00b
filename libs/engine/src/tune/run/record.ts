import { summarize } from '../../metrics/score.js';
import { paceKey } from './clock.js';
import { chooseAgain, fail } from './finishing.js';
import { blends } from './keeping.js';
import { groupGuess } from './packing.js';
import { notePostponed } from './result-findings.js';
import type { Run } from './run.js';
import { hasEnded } from './state.js';
import type { Outcome, Results, Task, TrialOutcome, Work, WorkOf } from './tasks.js';
import { foldScoresOf } from './trial-record.js';

const MOST_KILLERS = 3;

type Recorders = { [Kind in Work['kind']]: (run: Run, work: WorkOf<Kind>, result: Results[Kind]) => void };

const RECORDERS: Recorders = {
  path(run, { index }, { alphas, steps }) {
    run.state.paths[index] = alphas;
    if (alphas.length < steps) {
      run.note(
        'path_thinned',
        'The pruning path has too many steps to try each on this many rows, so trials are spread along it.',
      );
    }
  },
  folds(run, { fits }, outcomes) {
    for (const outcome of outcomes) recordFold(run, outcome);
    for (const { trials, folds } of fits) {
      const records = trials.map(({ trial }) => run.trials[trial]);
      for (const fold of folds.filter((index) => records.every((record) => record.folds[index]))) {
        const pace = (run.state.pace[paceKey(records[0].candidate)] ??= { measured: 0, guessed: 0 });
        pace.measured += records.reduce((sum, record) => sum + (record.folds[fold]?.seconds ?? 0), 0);
        pace.guessed += groupGuess(run, records);
      }
    }
  },
  baseline({ state }, { candidate }, foldScores) {
    state.baselines.push({ candidate, foldScores });
    state.baselines.sort((a, b) => a.candidate.algorithm.localeCompare(b.candidate.algorithm));
  },
  inspect({ state }, _work, findings) {
    state.findings.unshift(...findings);
  },
  blend({ state }, { leaders }, blend) {
    const isPart = ({ trial }: { trial: number }): boolean =>
      blend.recipe.parts.some((part) => part.trial === trial);
    state.choice = { ...blend, trial: (leaders.find(isPart) ?? leaders[0]).trial };
    state.phase = 'fit';
  },
  estimate({ state }, _work, estimate) {
    state.estimate = estimate;
  },
  model({ state, trials, deliveries }, { recipe }, model) {
    const [{ trial }] = recipe.parts;
    const choice = { trial, recipe, foldScores: foldScoresOf(trials[trial]) };
    if (hasEnded(state)) return void deliveries.push({ kind: 'trial-model', stored: model.stored, choice });
    state.staged = { ...model, recipe };
    deliveries.push({ kind: 'staged', stored: model.stored });
  },
  'pruning-path'({ deliveries }, { kind }, { stored }) {
    deliveries.push({ kind, stored });
  },
  predictions({ deliveries }, { kind }, { stored }) {
    deliveries.push({ kind, stored });
  },
  reports() {},
  'train-scores'(run, _work, results) {
    for (const { trial, scores } of results) {
      const record = run.trials[trial];
      run.putTrial({
        ...record,
        folds: record.folds.map((fold, index) => fold && { ...fold, trainScore: scores[index] }),
      });
    }
  },
};

/** Takes in what a task came to. A task that is no longer open counts for nothing, so none counts twice. */
export function recordOutcome(run: Run, key: string, outcome: Outcome): void {
  const task = run.tasks.get(key);
  if (!task) {
    const result = 'result' in outcome ? outcome.result : null;
    if (result && 'stored' in result) run.deliveries.push({ kind: 'unused', stored: result.stored });
    return;
  }
  run.closeTask(task);
  if ('error' in outcome) recordFailure(run, task, outcome.error);
  if ('killedWorkers' in outcome) countKiller(run, outcome.error);
  if ('stopped' in outcome && task.work.kind === 'baseline') notePostponed(run);
  if (!('result' in outcome)) return;
  const record = RECORDERS[task.work.kind] as (run: Run, work: Work, result: unknown) => void;
  record(run, task.work, outcome.result);
}

/** Where the table itself is the cause, every further trial would take workers down too. */
function countKiller(run: Run, error: string): void {
  const { state } = run;
  state.killers = (state.killers ?? 0) + 1;
  if (state.killers >= MOST_KILLERS && run.ranking.length === 0 && !hasEnded(state))
    fail(run, `No task of this job gets through. ${error}`);
}

function recordFold(run: Run, outcome: TrialOutcome): void {
  const before = run.trials[outcome.trial];
  if (before.status !== 'running') return void run.spentTrials.add(before.number);
  if ('error' in outcome) return run.endTrial(before.number, 'failed', outcome.error);
  const record = { ...before, folds: before.folds.with(outcome.fold, outcome.result) };
  run.putTrial(record);
  if (record.folds.includes(null)) return;
  const { metric } = run.plan.request;
  const scores = foldScoresOf(record);
  if (!summarize(scores)) {
    return run.endTrial(
      record.number,
      'failed',
      `${metric} is undefined on every fold. Use fewer folds, or another metric.`,
    );
  }
  if (scores.includes(null)) {
    run.note(
      'undefined_fold_score',
      `${metric} is undefined on some folds, as on one with a single class. cvScore is the mean of the others.`,
    );
  }
  run.putTrial({ ...record, status: 'succeeded' });
}

function recordFailure(run: Run, { key, work }: Task, error: string): void {
  const { state } = run;
  if (work.kind === 'folds') {
    const trials = work.fits.flatMap((fits) => fits.trials);
    for (const { trial } of trials) recordFold(run, { trial, fold: 0, error });
  } else if (work.kind === 'path') {
    run.note(
      'path_failed',
      `A pruning path could not be found, so only its unpruned tree is tried: ${error}`,
    );
  } else if (hasEnded(state)) {
    state.failures[key] = error;
  } else if (work.kind === 'model' && (!blends(run.plan) || state.withoutBlend)) {
    run.endTrial(work.recipe.parts[0].trial, 'failed', `Its fit on all rows failed: ${error}`);
    if (state.phase === 'fit') chooseAgain(run);
  } else if (work.kind === 'model' || work.kind === 'blend') {
    run.note(
      'ensemble_failed',
      `The ensemble could not be made, so the best single trial stands in: ${error}`,
    );
    chooseAgain(run);
  } else {
    state.failures[key] = error;
    run.note('report_failed', `The job's "${key}" could not be made: ${error}`);
  }
}
