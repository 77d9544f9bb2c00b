import { z } from 'zod';
import { applyLink } from '../model/link.js';
import type { LinearMember, Link } from '../model/member.js';
import { InputError } from '../table/input-error.js';
import { gather } from '../table/rows.js';
import type { Target } from '../table/target.js';
import { weightedQuantile } from './boosting/quantile.js';
import { NO_ROWS, timesExposure } from './grow/training-rows.js';
import type { FitRequest, FitResult, Learner } from './learner.js';
import type { ParamsOf, ParamSpecs } from './params.js';

const constantParams = {
  quantile: {
    description: 'Guess this quantile of a number, such as 0.5 for its median; null for its mean.',
    schema: z.number().gt(0).lt(1).nullable(),
    default: null,
  },
} satisfies ParamSpecs;

/** [classes]. The summed weight of each class. */
export function classTotals({ values, classCount, weights }: Target, rows: Uint32Array): Float64Array {
  const totals = new Float64Array(classCount);
  for (const row of rows) totals[values[row]] += weights ? weights[row] : 1;
  return totals;
}

/** The mean; with exposure, the rate. */
export function meanTarget({ values, weights, exposure }: Target, rows: Uint32Array): number {
  let sum = 0;
  let total = 0;
  for (const row of rows) {
    const weight = weights ? weights[row] : 1;
    sum += weight * values[row];
    total += weight * (exposure ? exposure[row] : 1);
  }
  return total > 0 ? sum / total : 0;
}

/** The raw scores that give each class its share. A class that the rows lack counts as half a row. */
export function classPrior(target: Target, rows: Uint32Array): { link: Link; base: Float64Array } {
  const totals = classTotals(target, rows);
  const halfRow = totals.reduce((sum, total) => sum + total, 0) / (2 * rows.length) || 1;
  const logs = totals.map((total) => Math.log(total || halfRow));
  if (target.classCount === 2) return { link: 'logit', base: Float64Array.of(logs[1] - logs[0]) };
  return { link: 'softmax', base: logs };
}

function quantileOf({ values, weights }: Target, rows: Uint32Array, quantile: number): number {
  const rowWeights = weights ? gather(weights, rows) : new Float64Array(rows.length).fill(1);
  return weightedQuantile(gather(values, rows), rowWeights, quantile);
}

/** @param raw [heldOut × raw scores] */
export function linearResult(
  { data, heldOut = NO_ROWS, keepMember }: Omit<FitRequest, 'variants'>,
  member: LinearMember,
  raw: Float64Array,
): Omit<FitResult, 'variant' | 'interrupted'> {
  const predictions = timesExposure(data, heldOut, applyLink(member.link, raw, member.base.length));
  return { predictions, member: keepMember ? member : undefined, rounds: 1, nodes: 0 };
}

function guess(
  target: Target,
  rows: Uint32Array,
  quantile: number | null,
): Pick<LinearMember, 'link' | 'base'> {
  if (target.classCount > 0) return classPrior(target, rows);
  const value = quantile === null ? meanTarget(target, rows) : quantileOf(target, rows, quantile);
  return { link: 'identity', base: Float64Array.of(value) };
}

export const constantLearner: Learner<ParamsOf<typeof constantParams>> = {
  name: 'constant',
  description: 'The same guess for every row: the mean, the rate or the share of each class.',
  tasks: ['classification', 'regression'],
  params: constantParams,
  sharedParams: () => [],
  check({ quantile }, { target }) {
    if (quantile !== null && (target.classCount > 0 || target.exposure)) {
      throw new InputError('quantile applies only to a number without exposure. Leave it out.', '/quantile');
    }
  },
  fit(request, report) {
    request.variants.forEach(({ quantile }, variant) => {
      const { link, base } = guess(request.data.target, request.rows, quantile);
      const raw = new Float64Array((request.heldOut?.length ?? 0) * base.length);
      for (let at = 0; at < raw.length; at++) raw[at] = base[at % base.length];
      const member: LinearMember = { kind: 'linear', algorithm: 'constant', link, base, terms: [] };
      report({ ...linearResult(request, member, raw), variant, interrupted: false });
    });
  },
};
