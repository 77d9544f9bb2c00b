import { cutOff } from './clock.js';
import { awaitReports, choose, close, endSearch, fail, fitChoice, plainChoice } from './finishing.js';
import { keepsPredictions, leading } from './keeping.js';
import { dealFits } from './packing.js';
import { askForPaths } from './paths.js';
import { recordOutcome } from './record.js';
import { askFor, constantBaseline, type Demand, fitCost } from './report-tasks.js';
import type { Run } from './run.js';
import { addTrials, search } from './searching.js';
import { select } from './select.js';
import { hasEnded, type Phase } from './state.js';
import type { Outcome } from './tasks.js';

export type RunEvent =
  | { readonly type: 'outcome'; readonly key: string; readonly outcome: Outcome }
  | { readonly type: 'demand'; readonly demand: Demand }
  | { readonly type: 'cancel' }
  | { readonly type: 'fault'; readonly error: string };

/** Takes in what has happened, and carries the job as far as it can go without waiting. */
export function step(run: Run, events: readonly RunEvent[]): void {
  const { plan, state } = run;
  const ledBefore = keepsPredictions(plan) ? leading(plan, run.ranking) : [];
  for (const event of events) {
    if (event.type === 'outcome') recordOutcome(run, event.key, event.outcome);
    if (event.type === 'demand' && hasEnded(state)) askFor(run, event.demand);
    if (event.type === 'cancel' && !hasEnded(state)) close(run, 'cancelled', 'The job was cancelled.');
    if (event.type === 'fault') giveUp(run, event.error);
  }
  for (let before; before !== state.phase;) {
    before = state.phase;
    PHASES[before]?.(run);
  }
  tally(run);
  if (!keepsPredictions(plan)) return run.spentTrials.clear();
  const leaders = new Set(leading(plan, run.ranking).map(({ record }) => record.number));
  const mayHaveLed = [...ledBefore.map(({ record }) => record.number), ...run.changedTrials];
  for (const number of mayHaveLed) {
    if (run.trials[number].status !== 'running' && !leaders.has(number)) run.spentTrials.add(number);
  }
}

const PHASES: Partial<Record<Phase, (run: Run) => void>> = {
  new(run) {
    const { reports, search: options } = run.plan.request;
    if (reports.includes('baselines')) askFor(run, { kind: 'baselines' });
    if (reports.length > 0 || options.strategy === 'auto')
      run.addTask({ key: 'inspect', work: { kind: 'inspect' }, ...fitCost(run, [], 0) });
    askForPaths(run);
    run.state.phase = 'paths';
  },
  paths(run) {
    if (isTimeUp(run) || run.tasksOf('path').length === 0) run.state.phase = 'search';
  },
  search(run) {
    if (run.state.timeIsUp || isTimeUp(run) ? stopTrials(run) : search(run)) return;
    if (run.ranking.length === 0 && mayFallBack(run)) return fallBack(run);
    endSearch(run);
  },
  choose,
  fit(run) {
    if (run.state.choice) fitChoice(run, run.state.choice);
  },
  report: awaitReports,
};

function giveUp(run: Run, error: string): void {
  if (!hasEnded(run.state)) return fail(run, error);
  for (const key of [...run.tasks.keys()]) recordOutcome(run, key, { error });
}

function isTimeUp(run: Run): boolean {
  const end = cutOff(run);
  const isUp = end !== undefined && run.now.elapsed >= end;
  run.wakeAt = isUp ? undefined : end;
  return isUp;
}

/** Ends the search at its deadline. Returns whether it must still wait, for the baseline that stands in. */
function stopTrials(run: Run): boolean {
  if (run.state.timeIsUp) return dealFits(run) || run.running().length > 0;
  const { trialsTotal } = run.state;
  run.dropTasks([...run.tasksOf('folds'), ...run.tasksOf('path')]);
  for (const { number } of run.running()) run.endTrial(number, 'cancelled', 'The time limit came first.');
  const done = run.trials.filter(({ status }) => status !== 'cancelled').length;
  if (run.plan.request.search.strategy === 'grid' && trialsTotal !== null && done < trialsTotal) {
    run.note(
      'time_limit_reached',
      `The time limit ended the search after ${done} of its ${trialsTotal} trials.`,
    );
  }
  if (run.ranking.length > 0) run.state.timeIsUp = true;
  return false;
}

/** A search whose trials failed should say why, but one that only ran out of time gets a baseline. */
function mayFallBack({ plan, state, trials }: Run): boolean {
  const allFailed = trials.length > 0 && trials.every(({ status }) => status === 'failed');
  return plan.request.search.timeLimitSeconds !== undefined && !state.timeIsUp && !allFailed;
}

function fallBack(run: Run): void {
  run.note(
    'no_trial_in_time',
    'No trial finished within the time limit, so the model is the constant guess. Allow more time.',
  );
  Object.assign(run.state, { timeIsUp: true, withoutBlend: true });
  addTrials(run, [constantBaseline(run.plan.shape)]);
  dealFits(run);
}

/** Brings the progress and the leader up to date. */
function tally(run: Run): void {
  const { state, trials } = run;
  state.trialsDone = trials.length - run.running().length;
  if (state.phase !== 'search') return;
  let [done, proposed] = [0, 0];
  for (const { guess, folds, status } of trials) {
    proposed += guess * folds.length;
    done += guess * (status === 'running' ? folds.filter(Boolean).length : folds.length);
  }
  const share = state.trialsTotal && proposed ? (done / proposed) * (trials.length / state.trialsTotal) : 0;
  state.fraction = Math.max(state.fraction, Math.min(share, 1));
  const leader = select(run, run.ranking);
  state.choice = leader && plainChoice(leader);
}
