import { InputError, unknownName } from '../table/input-error.js';
import type { Task } from '../table/target.js';
import { positiveOf, tallyClasses } from './confusion.js';
import { type DecisionScore, decisionScores } from './decisions.js';
import type { Metric, MetricSpec, Scored } from './metric.js';
import { averagePrecision, rocAuc } from './ranking.js';
import {
  absoluteErrors,
  brierLosses,
  DEFAULT_POWER,
  deviances,
  logLosses,
  pinballLosses,
  type RowLosses,
  rSquared,
  squaredErrors,
  weightedMean,
} from './row-losses.js';

interface Definition {
  readonly task: Task;
  readonly higherIsBetter: boolean;
  /** scikit-learn's scorer names. */
  readonly aliases?: readonly string[];
  /** Whether, on two classes, the score depends on which is the positive one. */
  readonly needsPositiveClass?: boolean;
  /** Whether it has no meaning on more than two classes. */
  readonly twoClassesOnly?: boolean;
  /** The entry of `metricParams` that it reads. */
  readonly param?: 'power' | 'quantile';
  /** Present where the metric scores decided classes, and so depends on the threshold. */
  readonly ofDecisions?: DecisionScore;
  /** Not finite where the score is undefined. */
  readonly compute: (rows: Scored, spec: MetricSpec) => number;
}

export interface MetricInfo extends Definition {
  readonly name: string;
  readonly usesThreshold: boolean;
}

function meanLoss(task: Task, losses: RowLosses, ...aliases: string[]): Definition {
  const compute = (rows: Scored, spec: MetricSpec): number => weightedMean(losses(rows, spec), rows.weights);
  return { task, higherIsBetter: false, aliases, compute };
}

function classScore(compute: Definition['compute'], ...aliases: string[]): Definition {
  return { task: 'classification', higherIsBetter: true, aliases, compute };
}

function decided(ofDecisions: DecisionScore): Definition {
  return {
    ...classScore((rows, spec) => ofDecisions(tallyClasses(rows, spec), positiveOf(spec))),
    ofDecisions,
  };
}

const OF_POSITIVE_CLASS = { needsPositiveClass: true, twoClassesOnly: true };

const DEFINITIONS: Readonly<Record<string, Definition>> = {
  log_loss: meanLoss('classification', logLosses, 'neg_log_loss'),
  accuracy: decided(decisionScores.accuracy),
  balanced_accuracy: decided(decisionScores.balanced_accuracy),
  roc_auc: classScore(rocAuc, 'roc_auc_ovr'),
  average_precision: { ...classScore(averagePrecision), needsPositiveClass: true },
  f1: { ...decided(decisionScores.f1), ...OF_POSITIVE_CLASS },
  f1_macro: decided(decisionScores.f1_macro),
  precision: { ...decided(decisionScores.precision), ...OF_POSITIVE_CLASS },
  recall: { ...decided(decisionScores.recall), ...OF_POSITIVE_CLASS },
  brier: meanLoss('classification', brierLosses, 'neg_brier_score'),
  rmse: {
    task: 'regression',
    higherIsBetter: false,
    aliases: ['neg_root_mean_squared_error', 'neg_mean_squared_error'],
    compute: (rows) => Math.sqrt(weightedMean(squaredErrors(rows), rows.weights)),
  },
  mae: meanLoss('regression', absoluteErrors, 'neg_mean_absolute_error'),
  r2: { task: 'regression', higherIsBetter: true, compute: rSquared },
  poisson_deviance: meanLoss('regression', (rows) => deviances(rows, 1), 'neg_mean_poisson_deviance'),
  gamma_deviance: meanLoss('regression', (rows) => deviances(rows, 2), 'neg_mean_gamma_deviance'),
  tweedie_deviance: {
    ...meanLoss('regression', (rows, { power = DEFAULT_POWER }) => deviances(rows, power)),
    param: 'power',
  },
  pinball: { ...meanLoss('regression', pinballLosses), param: 'quantile' },
};

export const METRIC_NAMES: readonly string[] = Object.keys(DEFINITIONS);
export const DEFAULT_METRIC: Readonly<Record<Task, string>> = {
  classification: 'log_loss',
  regression: 'rmse',
};

const BY_NAME = new Map<string, MetricInfo>(
  Object.entries(DEFINITIONS).flatMap(([name, definition]) => {
    const info = { ...definition, name, usesThreshold: definition.ofDecisions !== undefined };
    return [name, ...(definition.aliases ?? [])].map((spelling) => [spelling, info] as const);
  }),
);

export function metricInfo(nameOrAlias: string): MetricInfo {
  const info = BY_NAME.get(nameOrAlias);
  if (!info) throw unknownName('metric', nameOrAlias, [...BY_NAME.keys()], '/metric');
  return info;
}

export function createMetric(given: MetricSpec): Metric {
  const { name, task, higherIsBetter, compute } = metricInfo(given.name);
  const spec = { ...given, name };
  const score = (rows: Scored): number | null => {
    const value = compute(rows, spec);
    return Number.isFinite(value) ? value : null;
  };
  return { spec, task, higherIsBetter, score };
}

/** The variance power of a deviance metric. */
export function deviancePower({ name, power = DEFAULT_POWER }: MetricSpec): number | undefined {
  return { poisson_deviance: 1, gamma_deviance: 2, tweedie_deviance: power }[metricInfo(name).name];
}

/** Refuses target values on which the metric has no meaning. */
export function checkTarget(spec: MetricSpec, values: Float64Array): void {
  const power = deviancePower(spec);
  if (power === undefined) return;
  const wrong = values.find((value) => value < 0 || (value === 0 && power >= 2));
  if (wrong === undefined) return;
  const allowed = power >= 2 ? 'above 0' : 'of 0 or more';
  throw new InputError(
    `The metric ${spec.name} needs targets ${allowed}, but one is ${wrong}. Use another metric, such as rmse.`,
    '/metric',
  );
}
