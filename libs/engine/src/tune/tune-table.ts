import type { Model } from '../model/model.js';
import type { ColumnProfile } from '../table/profile.js';
import type { Table } from '../table/table.js';
import { prepare } from './prepare/build-problem.js';
import { joinTables } from './prepare/join-tables.js';
import { planJob } from './request/plan-job.js';
import type { Plan } from './request/plan.js';
import type { Tuning } from './request/tuning.js';
import { Run } from './run/run.js';
import { hasEnded, initialState, type RunState } from './run/state.js';
import { type RunEvent, step } from './run/step.js';
import type { Outcome, Task } from './run/tasks.js';
import type { TrialRecord } from './run/trial-record.js';
import type { Bench, Scratch } from './work/bench.js';
import { doWork } from './work/do-work.js';
import type { PruningReport } from './work/pruning-report.js';

export interface ProfiledTable {
  readonly table: Table;
  readonly columns: readonly ColumnProfile[];
}

export interface Tuned {
  readonly plan: Plan;
  readonly state: RunState;
  readonly trials: readonly TrialRecord[];
  /** Absent if the job failed; `state.error` then says why. */
  readonly model?: Model;
  readonly pruningPath?: PruningReport;
}

export interface TuneOptions {
  /** The rows of `test.datasetId`. */
  readonly test?: ProfiledTable;
  /** Which open task runs next. The result is the same for any choice. */
  readonly pick?: (open: readonly Task[]) => Task;
}

/** A whole job on this thread, without the service. The model's own reports are left to `explain`. */
export async function tuneTable(
  data: ProfiledTable,
  tuning: Tuning,
  { test, pick = ([first]) => first }: TuneOptions = {},
): Promise<Tuned> {
  const plan = planJob(tuning, { ...data, test, memoryBytes: Infinity });
  const source = joinTables(data.table, test?.table);
  const state = initialState(plan.trials);
  const trials: TrialRecord[] = [];
  const tasks = new Map<string, Task>();
  const scratch = new Map<number, Scratch[]>();
  const delivered = new Map<string, unknown>();
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const bench: Omit<Bench, 'shouldStop'> = {
    ...prepare(source, plan.request),
    plan,
    refitProblem: () => Promise.resolve(prepare(source, plan.request, 'refit').problem),
    model: () => Promise.resolve(delivered.get('best-model') as Model),
    keep: (fold) =>
      scratch.set(fold.trial, Object.assign(scratch.get(fold.trial) ?? [], { [fold.fold]: fold })),
    kept: (trial, what) => Promise.resolve((scratch.get(trial) ?? []).map((fold) => fold[what])),
    storeModel: (model) => Promise.resolve(model),
    storePruningPath: (report) => Promise.resolve(report),
    storeRows: (rows) => Promise.resolve([...rows]),
  };

  for (let events: RunEvent[] = []; ;) {
    const run = new Run(plan, state, trials, tasks, { elapsed: elapsed(), cores: 1 });
    step(run, events);
    for (const trial of run.spentTrials) scratch.delete(trial);
    for (const { kind, stored } of run.deliveries) delivered.set(kind, stored);
    if (hasEnded(state)) break;
    const { key, work, stopAt = Infinity } = pick([...tasks.values()]);
    const end = work.kind === 'folds' ? Math.min(stopAt, run.wakeAt ?? Infinity) : stopAt;
    const shouldStop = (): boolean => elapsed() >= end;
    const outcome: Outcome =
      work.kind === 'reports'
        ? { result: null }
        : await doWork({ ...bench, shouldStop }, work).catch((error: Error) => ({ error: error.message }));
    events = [{ type: 'outcome', key, outcome }];
  }
  const [model, pruningPath] = [delivered.get('best-model'), delivered.get('pruning-path')];
  return {
    plan,
    state,
    trials,
    model: model as Tuned['model'],
    pruningPath: pruningPath as Tuned['pruningPath'],
  };
}
