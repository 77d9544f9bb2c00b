import { InputError, unknownName } from '../../table/input-error.js';
import type { TrainingData } from '../learner.js';
import type { Amount, TreeParams } from '../tree-params.js';

type ClassWeight = TreeParams['class_weight'];

/** What is to be learned, without the features. */
export type Labels = Pick<TrainingData, 'target' | 'classNames'>;

export const NO_ROWS = new Uint32Array(0);

/** A row without weight is as good as absent. */
export function rowsWithWeight({ target }: Labels, rows: Uint32Array): Uint32Array {
  const { weights } = target;
  const kept = weights ? rows.filter((row) => weights[row] > 0) : rows;
  if (kept.length === 0) throw new InputError('Every training row has a weight of 0.', '/weightColumn');
  return kept;
}

export interface WeighedRows {
  /** [rows]. With exposure, a rate. */
  readonly targets: Float64Array;
  /** [rows]. Row weight × class weight × exposure, which makes a rate's Poisson loss that of its count. */
  readonly weights: Float64Array;
}

/** Fills `into` for the given rows. Balanced class weights come from `trainRows`. */
export function weighRows(
  data: Labels,
  classWeight: ClassWeight,
  trainRows: Uint32Array,
  rows: Uint32Array,
  into: WeighedRows,
): void {
  const { values, weights, exposure } = data.target;
  const byClass = classWeight === null ? undefined : classWeights(data, classWeight, trainRows);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const span = exposure ? exposure[row] : 1;
    into.targets[i] = values[row] / span;
    into.weights[i] = (weights ? weights[row] : 1) * (byClass ? byClass[values[row]] : 1) * span;
  }
}

function classWeights(
  { target, classNames }: Labels,
  setting: NonNullable<ClassWeight>,
  rows: Uint32Array,
): number[] {
  if (setting !== 'balanced')
    return classNames.map((name) => (Object.hasOwn(setting, name) ? setting[name] : 1));
  const totals = classNames.map(() => 0);
  for (const row of rows) totals[target.values[row]] += target.weights?.[row] ?? 1;
  const fairShare = totals.reduce((sum, total) => sum + total) / totals.filter((total) => total > 0).length;
  return totals.map((total) => (total > 0 ? fairShare / total : 1));
}

export function checkClassWeight(setting: ClassWeight, { target, classNames }: Labels): void {
  if (setting === null) return;
  if (target.classCount === 0) {
    throw new InputError(
      'class_weight needs classes. To weigh rows of a regression, use weightColumn.',
      '/class_weight',
    );
  }
  const unknown =
    setting === 'balanced' ? undefined : Object.keys(setting).find((name) => !classNames.includes(name));
  if (unknown !== undefined) throw unknownName('class', unknown, classNames, '/class_weight');
}

/** Turns rates back into counts, in place. */
export function timesExposure({ target }: Labels, rows: Uint32Array, rates: Float64Array): Float64Array {
  if (target.exposure) for (let i = 0; i < rows.length; i++) rates[i] *= target.exposure[rows[i]];
  return rates;
}

/** A setting that is a count from 1 up, and a share of the rows below it. */
export function rowsMeant(setting: number, rowCount: number): number {
  return setting < 1 ? Math.ceil(setting * rowCount) : setting;
}

export function countMeant(amount: Amount, total: number, round: (count: number) => number): number {
  if (typeof amount === 'object') return amount.count;
  return amount > 1 ? amount : Math.max(1, round(amount * total));
}

export function featuresMeant(setting: TreeParams['max_features'], total: number): number {
  if (setting === null) return total;
  if (setting === 'sqrt' || setting === 'log2') return Math.max(1, Math.floor(Math[setting](total)));
  return Math.min(total, countMeant(setting, total, Math.floor));
}
