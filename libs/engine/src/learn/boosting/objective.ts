import { Loss } from '../../kernels/train.js';
import type { Link } from '../../model/member.js';
import type { FitTable } from '../grow/fit-table.js';
import type { BoostingParams } from '../tree-params.js';
import { WeightedValues } from './quantile.js';

/**
 * A loss, fitted to the table's targets. The kernels work in floats, so targets are brought to a
 * size near 1: a model's raw score is `offset` + `unit` × the kernels' score.
 */
export interface Objective {
  readonly loss: number;
  readonly link: Link;
  /** [outputs]. The kernels' scores before the first tree. */
  readonly start: readonly number[];
  readonly offset: number;
  readonly unit: number;
  /** What the targets' new size has done to the hessians. */
  readonly hessianFactor: number;
  /** The kernels' parameter for the coming round. */
  readonly parameter: () => number;
  /** For a loss that Newton's method does not suit: the best step for the table's rows[start, end). */
  readonly leafStep?: (start: number, end: number) => number;
}

type Parts = Pick<Objective, 'loss'> & Partial<Objective>;

/** Stands in for a share or a mean of 0, whose logarithm is needed. */
const NEARLY_NONE = 1e-12;

/** Rescales the table's targets. */
export function objectiveFor(params: BoostingParams, table: FitTable, classCount: number): Objective {
  // One shape for all, since every round reads it.
  const {
    loss,
    link = 'identity',
    start = [0],
    offset = 0,
    unit = 1,
    hessianFactor = 1,
    parameter = () => 0,
    leafStep,
  } = partsFor(params, table, classCount);
  return { loss, link, start, offset, unit, hessianFactor, parameter, leafStep };
}

function partsFor(params: BoostingParams, table: FitTable, classCount: number): Parts {
  switch (params.loss) {
    case 'log_loss':
      return classObjective(table, classCount);
    case 'poisson':
      return tweedieObjective(table, 1);
    case 'tweedie':
      return tweedieObjective(table, params.power);
    case 'gamma':
      return tweedieObjective(table, 2);
    case 'squared_error':
      return {
        ...standardize(
          table,
          weightedMean(table, (target) => target),
        ),
        loss: Loss.Squared,
      };
    case 'absolute_error':
      return quantileObjective(table, 0.5);
    case 'quantile':
      return quantileObjective(table, params.quantile);
    case 'huber':
      return huberObjective(table, params.quantile);
  }
}

function weightedMean({ targets, weights, trainCount }: FitTable, term: (target: number) => number): number {
  let sum = 0;
  let weight = 0;
  for (let row = 0; row < trainCount; row++) {
    sum += weights[row] * term(targets[row]);
    weight += weights[row];
  }
  return sum / weight;
}

function classObjective({ targets, weights, trainCount }: FitTable, classCount: number): Parts {
  const totals = new Array<number>(classCount).fill(0);
  for (let row = 0; row < trainCount; row++) totals[targets[row]] += weights[row];
  const all = totals.reduce((sum, total) => sum + total);
  // A class that these rows lack gets half a row, as it is known to exist.
  const logShares = totals.map((total) => Math.log(total > 0 ? total / all : 0.5 / trainCount));
  if (classCount === 2) {
    return { loss: Loss.Logistic, link: 'logit', start: [logShares[1] - logShares[0]] };
  }
  // Friedman's factor on the hessian, since all classes step at once.
  return {
    loss: Loss.Softmax,
    link: 'softmax',
    start: logShares,
    parameter: () => classCount / (classCount - 1),
  };
}

function tweedieObjective(table: FitTable, power: number): Parts {
  const mean = weightedMean(table, (target) => target) || NEARLY_NONE;
  rescale(table.targets, 0, mean);
  return {
    loss: Loss.Tweedie,
    link: 'log',
    offset: Math.log(mean),
    hessianFactor: mean ** (power - 2),
    parameter: () => power,
  };
}

function standardize(table: FitTable, center: number): Pick<Objective, 'offset' | 'unit'> {
  const spread = weightedMean(table, (target) => Math.abs(target - center));
  const unit = spread > 0 ? 2 ** Math.round(Math.log2(spread)) : 1;
  rescale(table.targets, center, unit);
  return { offset: center, unit };
}

function rescale(targets: Float64Array, center: number, unit: number): void {
  for (let row = 0; row < targets.length; row++) targets[row] = (targets[row] - center) / unit;
}

/** Starts as the training rows' targets. */
function residualsOf({ workspace, targets, weights, trainCount }: FitTable): WeightedValues {
  return new WeightedValues(workspace, targets.subarray(0, trainCount), weights.subarray(0, trainCount));
}

function quantileObjective(table: FitTable, quantile: number): Parts {
  const residuals = residualsOf(table);
  return {
    ...standardize(table, residuals.takeQuantile(quantile)),
    loss: Loss.Quantile,
    parameter: () => quantile,
    leafStep: (start, end) => residuals.loadResiduals(start, end).takeQuantile(quantile),
  };
}

/** Friedman, "Greedy function approximation" (2001), algorithm 4. */
function huberObjective(table: FitTable, quantile: number): Parts {
  const residuals = residualsOf(table);
  const { values, weights } = residuals;
  const errorQuantile = (share: number): number => {
    residuals.loadResiduals(0, table.trainCount);
    for (let i = 0; i < residuals.count; i++) values[i] = Math.abs(values[i]);
    return residuals.takeQuantile(share);
  };
  let bend = 0;
  return {
    ...standardize(table, residuals.takeQuantile(0.5)),
    loss: Loss.Huber,
    parameter() {
      table.kernels.resetRows(0, table.trainCount);
      // Where most rows are fitted exactly, a bend at 0 would hide the others for good.
      return (bend = errorQuantile(quantile) || errorQuantile(1));
    },
    leafStep(start, end) {
      const median = residuals.loadResiduals(start, end).takeQuantile(0.5);
      residuals.loadResiduals(start, end);
      let sum = 0;
      let weight = 0;
      for (let i = 0; i < residuals.count; i++) {
        sum += weights[i] * Math.min(Math.max(values[i] - median, -bend), bend);
        weight += weights[i];
      }
      return median + sum / weight;
    },
  };
}
