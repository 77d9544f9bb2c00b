import type { Link } from '../../model/member.js';
import type { Random } from '../../table/random.js';

/**
 * A likelihood with a conjugate prior on leaf values. Once a tree is taken out of the fit, all that
 * its leaves need are the sums of `pull` and `mass` over their rows.
 */
export interface Family {
  readonly link: Link;
  readonly base: number;
  /** [rows] */
  readonly pull: Float64Array;
  /** [rows] */
  readonly mass: Float64Array;
  /** Adds `sign` × a tree's value to each row's fit. `values` is by node. */
  shift(leafOf: Uint8Array, values: Float64Array, sign: 1 | -1): void;
  /** The log likelihood of a leaf, its value integrated out. */
  evidence(pull: number, mass: number): number;
  drawLeaf(pull: number, mass: number): number;
  /** Draws the standard deviation of the noise anew, where there is one. */
  drawNoise?(): number;
}

/** Each array is [rows]. The weights average 1. */
export interface Observations {
  readonly values: Float64Array;
  readonly weights: Float64Array;
  /** The mean value, or rate. */
  readonly mean: number;
}

/** Marsaglia and Tsang's method, for a shape of 1 or more. */
function drawGamma(shape: number, random: Random): number {
  const center = shape - 1 / 3;
  for (;;) {
    const normal = random.normal();
    const cube = (1 + normal / Math.sqrt(9 * center)) ** 3;
    const bound = normal ** 2 / 2 + center * (1 - cube + Math.log(cube));
    if (Math.log(random.uniform()) < bound) return center * cube;
  }
}

const NOISE_PRIOR_ROWS = 3;
/** The 10% point of χ² with 3 degrees of freedom: the noise is 90% sure to be below the target's spread. */
const NOISE_PRIOR_SQUARES = 0.584;

/** The priors of Chipman, George and McCulloch (2010): the target's range spans four deviations. */
export function gaussian({ values, weights, mean }: Observations, trees: number, random: Random): Family {
  const pull = values.map((value, row) => weights[row] * (value - mean));
  const squares = (): number => pull.reduce((sum, value, row) => sum + (value * value) / weights[row], 0);
  const range = values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  const leafVariance = range ** 2 / (16 * trees);
  const spread = squares() / values.length;
  let noise = spread;
  return {
    link: 'identity',
    base: mean,
    pull,
    mass: weights,
    shift(leafOf, leafValues, sign) {
      for (let row = 0; row < pull.length; row++) pull[row] -= sign * weights[row] * leafValues[leafOf[row]];
    },
    evidence(sum, mass) {
      const ratio = leafVariance / noise;
      return (((sum * sum) / noise) * (ratio / (1 + ratio * mass)) - Math.log1p(ratio * mass)) / 2;
    },
    drawLeaf(sum, mass) {
      if (range === 0) return 0;
      const size = mass + noise / leafVariance;
      return sum / size + Math.sqrt(noise / size) * random.normal();
    },
    drawNoise() {
      const chiSquared = 2 * drawGamma((NOISE_PRIOR_ROWS + values.length) / 2, random);
      noise = (NOISE_PRIOR_SQUARES * spread + squares()) / chiSquared;
      return Math.sqrt(noise);
    },
  };
}

const LEAST_GAMMA_SHAPE = 4;

/** Stirling's series, less a constant. It is good to five digits from LEAST_GAMMA_SHAPE on. */
function logGamma(value: number): number {
  return (value - 0.5) * Math.log(value) - value + 1 / (12 * value);
}

/** Log-linear BART: each leaf multiplies the rate by a gamma variate, and the log rate varies by about 1. */
export function poisson(
  { values, weights, mean }: Observations,
  exposure: Float64Array,
  trees: number,
  random: Random,
): Family {
  const rate = mean || Number.EPSILON;
  const shape = Math.max(trees, LEAST_GAMMA_SHAPE);
  // This centres the logarithm of a leaf on 0.
  const priorMass = shape - 0.5;
  const mass = exposure.map((amount, row) => weights[row] * amount * rate);
  return {
    link: 'log',
    base: Math.log(rate),
    pull: values.map((count, row) => weights[row] * count),
    mass,
    shift(leafOf, leafValues, sign) {
      const factors = leafValues.map((value) => Math.exp(sign * value));
      for (let row = 0; row < mass.length; row++) mass[row] *= factors[leafOf[row]];
    },
    evidence: (count, expected) =>
      logGamma(shape + count) -
      logGamma(shape) +
      shape * Math.log(priorMass) -
      (shape + count) * Math.log(priorMass + expected),
    drawLeaf: (count, expected) => Math.log(drawGamma(shape + count, random) / (priorMass + expected)),
  };
}
