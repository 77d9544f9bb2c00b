import { z } from 'zod';
import type { LinearMember } from '../../model/member.js';
import { InputError } from '../../table/input-error.js';
import { gather } from '../../table/rows.js';
import type { Target } from '../../table/target.js';
import { classPrior, classTotals, linearResult, meanTarget } from '../constant.js';
import type { FitRequest, Learner } from '../learner.js';
import type { ParamsOf, ParamSpecs } from '../params.js';
import { boostingParams } from '../tree-params.js';
import { Design } from './design.js';
import { likelihood, type Observed } from './likelihood.js';
import { type Evaluation, minimize } from './minimize.js';
import { preconditioner } from './preconditioner.js';
import { times, transposeTimes } from './slot-matrix.js';

const linearParams = {
  alpha: {
    description: 'The ridge penalty, on numbers scaled to a standard deviation of 1; 0 for none.',
    schema: z.number().min(0),
    default: 1,
    range: 'real',
  },
  loss: {
    description: 'log_loss for classes; squared_error for numbers, or poisson for counts and amounts.',
    schema: z.enum(['log_loss', 'squared_error', 'poisson']),
    default: boostingParams.loss.default,
  },
} satisfies ParamSpecs;

type LinearParams = ParamsOf<typeof linearParams>;

/** Rows × features × raw scores up to which a fit runs to full precision. */
const SMALL_FIT = 50_000;
const TOLERANCE = { full: 1e-15, enough: 1e-5 };

function startingPoint(target: Target, rows: Uint32Array, loss: string): Pick<LinearMember, 'link' | 'base'> {
  if (target.classCount > 0) return classPrior(target, rows);
  const mean = meanTarget(target, rows);
  if (loss === 'poisson') return { link: 'log', base: Float64Array.of(Math.log(mean || Number.EPSILON)) };
  return { link: 'identity', base: Float64Array.of(mean) };
}

/** [slots × width]. Intercepts are free, unless a class that the rows lack would drive them apart. */
function penalties(
  design: Design,
  { data, rows }: FitRequest<LinearParams>,
  width: number,
  alpha: number,
): Float64Array {
  const lacksClass = classTotals(data.target, rows).includes(0);
  return new Float64Array(design.slotCount * width).fill(alpha).fill(Number(lacksClass), 0, width);
}

function fitLinear(
  design: Design,
  request: FitRequest<LinearParams>,
  { alpha, loss }: LinearParams,
): { member: LinearMember; raw: Float64Array; interrupted: boolean } {
  const { data, rows, heldOut = new Uint32Array(0), shouldStop } = request;
  const { values, classCount, weights, exposure } = data.target;
  const observed: Observed = {
    actual: gather(values, rows),
    classCount,
    weights: weights && gather(weights, rows),
    exposure: exposure && gather(exposure, rows),
  };
  const { link, base } = startingPoint(data.target, rows, loss);
  const start = new Float64Array(design.slotCount * base.length);
  start.set(base);
  const penalty = penalties(design, request, base.length, alpha);

  const matrix = design.matrix(rows);
  const evaluate = (coefficients: Float64Array): Evaluation => {
    const { loss: fitLoss, slope, curvature } = likelihood(link, times(matrix, coefficients), observed);
    const gradient = transposeTimes(matrix, slope);
    let value = fitLoss;
    for (let at = 0; at < start.length; at++) {
      const moved = coefficients[at] - start[at];
      gradient[at] += penalty[at] * moved;
      value += (penalty[at] * moved * moved) / 2;
    }
    return { value, gradient, precondition: () => preconditioner(design, rows, curvature, penalty) };
  };
  const quadratic = link === 'identity';
  const isSmall = rows.length * design.blocks.length * base.length <= SMALL_FIT;
  const tolerance = isSmall || (quadratic && alpha === 0) ? TOLERANCE.full : TOLERANCE.enough;
  const { point, interrupted } = minimize(evaluate, start, { tolerance, quadratic, shouldStop });

  const slotSums = transposeTimes(matrix, observed.weights ?? new Float64Array(rows.length).fill(1));
  const slotMeans = slotSums.map((sum) => sum / (slotSums[0] || 1));
  const member: LinearMember = {
    kind: 'linear',
    algorithm: 'linear',
    link,
    ...design.terms(point, slotMeans),
  };
  return { member, raw: times(design.matrix(heldOut), point), interrupted };
}

function allowedLosses({ classCount, exposure }: Target): string[] {
  if (classCount > 0) return ['log_loss'];
  return exposure ? ['poisson'] : ['squared_error', 'poisson'];
}

export const linearLearner: Learner<LinearParams> = {
  name: 'linear',
  description: 'Ridge, logistic or Poisson regression, with a coefficient for each level of a category.',
  tasks: ['classification', 'regression'],
  params: linearParams,
  sharedParams: () => [],
  check({ loss }, { target }) {
    const allowed = allowedLosses(target);
    if (!allowed.includes(loss)) {
      throw new InputError(
        `The loss ${loss} does not suit this target. Use ${allowed.join(' or ')}.`,
        '/loss',
      );
    }
    if (loss === 'poisson' && target.values.some((value) => value < 0)) {
      throw new InputError('The loss poisson needs targets of 0 or more. Use squared_error.', '/loss');
    }
  },
  fit(request, report) {
    const design = new Design(request.data.features, request.rows, request.data.target.weights);
    request.variants.forEach((params, variant) => {
      const { member, raw, interrupted } = fitLinear(design, request, params);
      report({ ...linearResult(request, member, raw), variant, interrupted });
    });
  },
};
