import { makeFeatures } from '../model/features.js';
import { sliceRows } from '../model/inputs.js';
import type { TreeMember } from '../model/member.js';
import type { IntervalModel, Model } from '../model/model.js';
import { predictMember, stagedScores } from '../model/predict-member.js';
import type { FeatureTable } from '../table/features.js';
import { InputError } from '../table/input-error.js';

export type IntervalMethod = 'conformal' | 'posterior';

const POSTERIOR_BATCH_CELLS = 2 ** 20;

function posteriorOf({ members, exposure }: Model): TreeMember | undefined {
  const [{ member }] = members;
  const isPlain = members.length === 1 && exposure === undefined && member.link === 'identity';
  return isPlain && member.kind === 'trees' && member.combine === 'mean' && member.roundNoise?.length
    ? member
    : undefined;
}

/** How the model makes intervals, once it has what that takes. */
export function intervalMethod(model: Model): IntervalMethod | undefined {
  if (model.task === 'classification') return undefined;
  return posteriorOf(model) ? 'posterior' : 'conformal';
}

/** [rows × 2]: the low and high ends that should hold a share `level` of the actual values. */
export function predictIntervals(
  model: Model,
  inputs: FeatureTable,
  predictions: Float64Array,
  level: number,
): Float64Array {
  if (model.task === 'classification') {
    throw new InputError('Intervals are for numbers. For classes, read the probabilities.', '/interval');
  }
  const features = makeFeatures(model.features, inputs);
  const posterior = posteriorOf(model);
  if (posterior) return posteriorIntervals(posterior, features, level);
  if (model.interval) return conformalIntervals(model.interval, features, predictions, level);
  throw new InputError(
    'This model was saved without intervals. Download the original again, with intervals=true or --intervals.',
    '/interval',
  );
}

function conformalIntervals(
  interval: IntervalModel,
  features: FeatureTable,
  predictions: Float64Array,
  level: number,
): Float64Array {
  const { errors, spread, nonNegative } = interval;
  // A new error is equally likely to fall in each of the n + 1 gaps between the known ones.
  const gaps = errors.length + 1;
  const cut = Math.floor((gaps * (1 - level)) / 2 + 1e-9);
  if (cut < 1) {
    const most = Math.floor(1000 * (1 - 2 / gaps) + 1e-9) / 1000;
    throw new InputError(
      `This model's ${errors.length} held-out errors support an interval of at most ${most}.`,
      '/interval',
    );
  }
  const columns = [
    { values: predictions, levelCount: 0 },
    ...interval.features.map((feature) => features.columns[feature]),
  ];
  const sizes = predictMember(spread, { rowCount: features.rowCount, columns });
  const ends = [errors[cut - 1], errors[errors.length - cut]];
  return Float64Array.from({ length: 2 * sizes.length }, (_, i) => {
    const end = predictions[i >> 1] + sizes[i >> 1] * ends[i & 1];
    return nonNegative ? Math.max(end, 0) : end;
  });
}

/** Each draw predicts a normal distribution, and the posterior is their mixture. */
function posteriorIntervals(member: TreeMember, features: FeatureTable, level: number): Float64Array {
  const noise = member.roundNoise ?? new Float64Array();
  const stops = Array.from(noise, (_, draw) => draw + 1);
  const batchRows = Math.ceil(POSTERIOR_BATCH_CELLS / stops.length);
  const ends = new Float64Array(2 * features.rowCount);
  for (let first = 0; first < features.rowCount; first += batchRows) {
    const running = stagedScores(member, sliceRows(features, first, batchRows), stops);
    for (let row = 0; row < running[0].length; row++) {
      const means = noise.map(
        (_, draw) => (draw + 1) * running[draw][row] - (draw && draw * running[draw - 1][row]),
      );
      ends.set(
        [(1 - level) / 2, (1 + level) / 2].map((share) => mixtureQuantile(means, noise, share)),
        2 * (first + row),
      );
    }
  }
  return ends;
}

/** Newton's method, which falls back on halving whenever it would leave the bracket. */
function mixtureQuantile(means: Float64Array, noise: Float64Array, share: number): number {
  let low = means.reduce((least, mean, draw) => Math.min(least, mean - 8 * noise[draw]), Infinity);
  let high = means.reduce((most, mean, draw) => Math.max(most, mean + 8 * noise[draw]), -Infinity);
  let guess = (low + high) / 2;
  for (let step = 0; step < 60; step++) {
    let [excess, density] = [-share * means.length, 0];
    for (let draw = 0; draw < means.length; draw++) {
      const z = (guess - means[draw]) / noise[draw];
      const height = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
      const tail = height * millsRatio(Math.abs(z));
      excess += z > 0 ? 1 - tail : tail;
      density += height / noise[draw];
    }
    if (Math.abs(excess) < 1e-5 * Math.min(share, 1 - share) * means.length) break;
    [low, high] = excess > 0 ? [low, guess] : [guess, high];
    const next = guess - excess / density;
    guess = next > low && next < high ? next : (low + high) / 2;
  }
  return guess;
}

/** The normal tail over the normal density (Abramowitz and Stegun, 26.2.17). */
function millsRatio(z: number): number {
  const t = 1 / (1 + 0.2316419 * z);
  return t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
}
