import { boostingLearner } from '../../learn/boosting/boosting.js';
import { classTotals } from '../../learn/constant.js';
import { fitOne, type FitResult, type TrainingData } from '../../learn/learner.js';
import { type Params, withDefaults } from '../../learn/params.js';
import { weightedMean } from '../../metrics/row-losses.js';
import { splitGains } from '../../model/split-gains.js';
import { Random } from '../../table/random.js';
import { gather } from '../../table/rows.js';
import type { ColumnType } from '../../table/table.js';
import type { Target } from '../../table/target.js';
import type { Problem } from '../problem.js';
import { type OwnTerm, ownTerms } from './term.js';

/** Where derived features are fitted. Only the targets of `rows` may be read. */
export interface Site {
  readonly problem: Problem;
  readonly rows: Uint32Array;
  readonly seed: number;
  /** The problem's features that a quick model found of use, most useful first. */
  ranked(): OwnTerm[];
}

const QUICK_TREES = 60;
const FEWEST_ROUNDS = 4;
const SURVEY_ROWS = 8000;
const MOST_OUTCOMES = 4;

/** Up to `count` of the rows, in random order. */
export function sampleRows(rows: Uint32Array, count: number, seed: number): Uint32Array {
  const random = new Random(seed);
  const drawn = rows.slice();
  const size = Math.min(count, rows.length);
  for (let at = 0; at < size; at++) {
    const other = at + random.below(rows.length - at);
    [drawn[at], drawn[other]] = [drawn[other], drawn[at]];
  }
  return drawn.slice(0, size);
}

/** A few dozen coarse trees, at a cost that does not grow with the number of classes. */
export function quickFit(
  data: TrainingData,
  request: { rows: Uint32Array; heldOut?: Uint32Array; seed: number },
  params: Params = {},
): FitResult {
  const { classCount, exposure } = data.target;
  const given = {
    n_estimators: Math.max(FEWEST_ROUNDS, Math.round(QUICK_TREES / (classCount > 2 ? classCount : 1))),
    learning_rate: 0.2,
    max_leaf_nodes: 16,
    min_samples_leaf: Math.max(2, Math.min(20, Math.floor(request.rows.length / 40))),
    l2_regularization: 1,
    ...params,
  };
  const shape = { task: classCount > 0 ? 'classification' : 'regression', hasExposure: !!exposure } as const;
  const settings = withDefaults(boostingLearner.params, given, shape);
  return fitOne(boostingLearner, settings, { ...request, data, keepMember: true });
}

/** [features]. What the splits on each gained. */
export function gainsOf({ member }: FitResult, featureCount: number): Float64Array {
  return member?.kind === 'trees' ? splitGains(member.trees, featureCount) : new Float64Array(featureCount);
}

export function rankFeatures(problem: Problem, rows: Uint32Array, seed: number): OwnTerm[] {
  const terms = ownTerms(problem);
  const fit = quickFit(
    problem.data,
    { rows: sampleRows(rows, SURVEY_ROWS, seed), seed },
    { colsample_bytree: 0.7 },
  );
  const gains = gainsOf(fit, terms.length);
  return terms.filter(({ index }) => gains[index] > 0).sort((a, b) => gains[b.index] - gains[a.index]);
}

/** One number to average for each row: the target, its rate, or whether the row is of one class. */
export interface Outcome {
  /** Its place in a row of predictions. */
  readonly output: number;
  /** [rows]. The number times the mass. */
  readonly sums: Float64Array;
  /** [rows]. Weight times exposure, scaled to average 1. */
  readonly masses: Float64Array;
}

/**
 * With many classes, only the commonest have one.
 * @param predicted [rows × predictionWidth]. If given, outcomes are what it leaves unexplained.
 */
export function outcomesOf(target: Target, rows: Uint32Array, predicted?: Float64Array): Outcome[] {
  const { classCount, exposure } = target;
  const actual = gather(target.values, rows);
  const raw = target.weights ? gather(target.weights, rows) : new Float64Array(rows.length).fill(1);
  const spans = exposure ? raw.map((weight, at) => weight * exposure[rows[at]]) : raw;
  const scale = 1 / weightedMean(spans);
  const masses = spans.map((span) => span * scale);
  const totals = classTotals(target, rows);
  const commonest = [...totals.keys()].sort((a, b) => totals[b] - totals[a]).slice(0, MOST_OUTCOMES);
  const outputs = classCount > 2 ? commonest : [classCount === 2 ? 1 : 0];
  return outputs.map((output) => {
    const sums = actual.map((value, at) => {
      const expected = predicted ? predicted[at * Math.max(classCount, 1) + output] : 0;
      return raw[at] * scale * ((classCount > 0 ? Number(value === output) : value) - expected);
    });
    return { output, sums, masses };
  });
}

/** The values at these shares of the way through a column's rising values; NaN if all are missing. */
export function quantilesOf(values: Float64Array, rows: Uint32Array, shares: readonly number[]): number[] {
  const sorted = gather(values, rows)
    .filter((value) => !Number.isNaN(value))
    .sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? NaN);
}

/** The type of the user's column, for a feature that is one. */
export function typeOf({ blank }: Problem, { index }: OwnTerm): ColumnType | undefined {
  const feature = blank.features[index];
  return feature.kind === 'input' ? blank.inputs[feature.input].type : undefined;
}
