import { metricInfo } from '../../metrics/registry.js';
import type { Plan } from '../request/plan.js';
import type { Choice, RunState } from './state.js';
import type { Task, Work } from './tasks.js';
import { type Direction, type Ranked, ranking, type TrialRecord } from './trial-record.js';

export interface Moment {
  /** Seconds since the job's first task began; 0 until then. */
  readonly elapsed: number;
  /** Over all workers. */
  readonly cores: number;
}

export interface ModelDelivery {
  readonly kind: 'best-model' | 'trial-model';
  readonly stored: unknown;
  readonly choice: Choice;
}

/** Bulk data that a task stored. A `staged` model waits for the search's verdict; `unused` data came too late. */
export type Delivery =
  | ModelDelivery
  | {
      readonly kind: 'pruning-path' | 'predictions' | 'staged' | 'unstaged' | 'unused';
      readonly stored: unknown;
    };

/** One step of a job: what is known, and what the step has changed, for the caller to store. */
export class Run {
  readonly direction: Direction;
  readonly changedTrials = new Set<number>();
  readonly addedTasks = new Set<Task>();
  /** The keys of tasks that are done, or no longer wanted. */
  readonly closedTasks = new Set<string>();
  /** Whether a task that may be running is no longer wanted. */
  hasDropped = false;
  readonly deliveries: Delivery[] = [];
  /** The trials whose out-of-fold predictions and fold models are of no more use. */
  readonly spentTrials = new Set<number>();
  /** When to step again if nothing has happened, in seconds from the job's start. */
  wakeAt?: number;
  private ranks?: Ranked[];

  constructor(
    readonly plan: Plan,
    readonly state: RunState,
    readonly trials: TrialRecord[],
    readonly tasks: Map<string, Task>,
    readonly now: Moment,
  ) {
    this.direction = metricInfo(plan.request.metric);
  }

  /** The trials that can win, best first. */
  get ranking(): readonly Ranked[] {
    return (this.ranks ??= ranking(this.trials, this.direction));
  }

  putTrial(record: TrialRecord): void {
    this.trials[record.number] = record;
    this.changedTrials.add(record.number);
    if (record.status !== 'running') this.ranks = undefined;
  }

  /** Ends a trial that has not all its folds. */
  endTrial(number: number, status: 'failed' | 'cancelled', error: string): void {
    this.putTrial({ ...this.trials[number], status, error });
    this.spentTrials.add(number);
  }

  running(): TrialRecord[] {
    return this.trials.filter(({ status }) => status === 'running');
  }

  tasksOf<Kind extends Work['kind']>(kind: Kind): (Task & { work: { kind: Kind } })[] {
    return [...this.tasks.values()].filter(
      (task): task is Task & { work: { kind: Kind } } => task.work.kind === kind,
    );
  }

  /** Without a key, the task gets one that no other has had. With one that is open, nothing happens. */
  addTask({ key, ...rest }: Omit<Task, 'key'> & { key?: string }): void {
    const task = {
      ...rest,
      key: key ?? `${String(this.state.taskCount++).padStart(6, '0')}-${rest.work.kind}`,
    };
    if (this.tasks.has(task.key)) return;
    this.tasks.set(task.key, task);
    this.addedTasks.add(task);
  }

  closeTask(task: Task): void {
    this.tasks.delete(task.key);
    if (!this.addedTasks.delete(task)) this.closedTasks.add(task.key);
  }

  dropTasks(tasks: Iterable<Task>): void {
    for (const task of [...tasks]) {
      this.closeTask(task);
      this.hasDropped = true;
    }
  }

  note(code: string, message: string): void {
    if (!this.state.findings.some((finding) => finding.message === message))
      this.state.findings.push({ code, message });
  }
}
