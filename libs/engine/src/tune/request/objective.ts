import { learners } from '../../learn/learners.js';
import { DEFAULT_METRIC, metricInfo } from '../../metrics/registry.js';
import { DEFAULT_POWER } from '../../metrics/row-losses.js';
import type { Finding } from '../../table/finding.js';
import { InputError } from '../../table/input-error.js';
import type { ColumnProfile } from '../../table/profile.js';
import type { Task } from '../../table/target.js';
import { MAX_CLASSES } from './limits.js';
import type { ModelRequest, ResolvedTuning, Tuning } from './tuning.js';

/** Up to so many distinct numbers may well be classes. */
const FEW_VALUES = 20;
/** Whole numbers are taken for classes without being told so up to here, if each has some rows. */
const IMPLIED_CLASSES = { most: 100, rowsEach: 10 };
const CLASS_LOSSES: readonly unknown[] = ['gini', 'entropy', 'log_loss'];
const DEFAULT_METRIC_PARAMS = { power: DEFAULT_POWER, quantile: 0.5 };

interface Hint {
  readonly task: Task;
  /** What implies the task, in words. */
  readonly source: string;
  readonly pointer: string;
}

function modelHints({ algorithm, params = {} }: ModelRequest, index: number): Hint[] {
  const hints = ['criterion', 'loss'].flatMap((name) =>
    [params[name] ?? []].flat().map((value): Hint => ({
      task: CLASS_LOSSES.includes(value) ? 'classification' : 'regression',
      source: `The ${name} ${JSON.stringify(value)}`,
      pointer: `/models/${index}/params/${name}`,
    })),
  );
  const tasks = learners.get(algorithm)?.tasks ?? [];
  if (tasks.length === 1)
    hints.push({ task: tasks[0], source: algorithm, pointer: `/models/${index}/algorithm` });
  return hints;
}

/** What the request says of the task outside its models. These must agree. */
function requestHints({ task, metric, exposureColumn, positiveClass, threshold }: Tuning): Hint[] {
  const hints: Hint[] = [];
  const hint = (field: string, implied: Task, source = field): number =>
    hints.push({ task: implied, source, pointer: `/${field}` });
  if (task) hint('task', task, `The task ${task}`);
  if (metric !== undefined) hint('metric', metricInfo(metric).task, `The metric ${metric}`);
  if (exposureColumn !== undefined) hint('exposureColumn', 'regression');
  if (positiveClass !== undefined) hint('positiveClass', 'classification');
  if (threshold !== undefined) hint('threshold', 'classification');
  const clash = hints.find((other) => other.task !== hints[0].task);
  if (clash) {
    throw new InputError(
      `${clash.source} is for ${clash.task}, but ${hints[0].pointer.slice(1)} says ${hints[0].task}. Change one of them.`,
      clash.pointer,
    );
  }
  return hints;
}

/** Whether a target's values are too many to be classes. */
function isContinuous({ type, distinct, whole }: ColumnProfile, rows: number, toldSo: boolean): boolean {
  if (distinct <= FEW_VALUES) return false;
  if (type !== 'number' || (whole && toldSo)) return distinct > Math.min(MAX_CLASSES, rows / 2);
  return !whole || distinct > Math.min(IMPLIED_CLASSES.most, rows / IMPLIED_CLASSES.rowsEach);
}

function checkTask({ task, source, pointer }: Hint, target: ColumnProfile, rowCount: number): void {
  const { name, type, distinct } = target;
  if (task === 'regression' && type !== 'number') {
    throw new InputError(
      `${source} needs a number to predict, but "${name}" holds text such as "${target.top?.[0].value}". ` +
        'Predict it as classes, or upload the table again with this column as numeric.',
      pointer,
    );
  }
  const rows = rowCount - target.missing;
  if (task === 'regression' || !isContinuous(target, rows, pointer === '/task')) return;
  const orTell = isContinuous(target, rows, true)
    ? ''
    : ', or set task to classification if they are classes';
  const wayOut =
    type === 'number' ? `Predict it as a number${orTell}.` : 'Choose another target, or merge its values.';
  throw new InputError(
    `${source} needs classes (at most ${MAX_CLASSES}), but "${name}" has ${distinct} different values in ${rows} rows. ${wayOut}`,
    pointer,
  );
}

export function chooseTask(
  tuning: Tuning,
  target: ColumnProfile,
  rowCount: number,
  findings: Finding[],
): Task {
  const { name, type, distinct, whole } = target;
  if (type === 'datetime') {
    throw new InputError(`"${name}" holds dates. Predict a number of days or seconds instead.`, '/target');
  }
  if (distinct < 2) {
    const holds = distinct === 0 ? 'is empty' : 'has the same value in every row';
    throw new InputError(
      `"${name}" ${holds}, so there is nothing to predict. Choose another target.`,
      '/target',
    );
  }
  const isNumber = type === 'number' && distinct > 2;
  const hint = [...requestHints(tuning), ...(tuning.models ?? []).flatMap(modelHints)].at(0);
  const chosen: Hint = hint ?? {
    task: isNumber ? 'regression' : 'classification',
    source: 'A target of text',
    pointer: '/target',
  };
  checkTask(chosen, target, rowCount);
  if (!hint && isNumber && whole && distinct <= FEW_VALUES) {
    findings.push({
      code: 'few_target_values',
      column: name,
      message: `"${name}" has only ${distinct} different numbers, and is predicted as a number. If they are classes, set task to classification.`,
    });
  }
  return chosen.task;
}

export function chooseMetric(
  tuning: Tuning,
  task: Task,
  findings: Finding[],
): Pick<ResolvedTuning, 'metric' | 'metricParams'> {
  const asked =
    tuning.metric ?? (tuning.exposureColumn === undefined ? DEFAULT_METRIC[task] : 'poisson_deviance');
  const { name, param } = metricInfo(asked);
  if (name !== asked) {
    findings.push({ code: 'metric_alias', message: `${asked} is scored as ${name}, with its natural sign.` });
  }
  const unread = Object.keys(tuning.metricParams ?? {}).find((given) => given !== param);
  if (unread)
    throw new InputError(`The metric ${name} takes no ${unread}. Leave it out.`, `/metricParams/${unread}`);
  const metricParams = param && { [param]: tuning.metricParams?.[param] ?? DEFAULT_METRIC_PARAMS[param] };
  return { metric: name, metricParams };
}
