import type { Metric } from '../../metrics/metric.js';
import type { Pool } from './pool.js';
import { smoothLoss } from './smooth-loss.js';

const STEPS = 20;
const MOST_PARTS = 8;
/** After this many steps, only the leaders that did best in the last of them are tried. */
const OPEN_STEPS = 2;
const SHORTLIST = 12;

/** The weight of each leader that takes part, by its index. */
export type Blend = ReadonlyMap<number, number>;

export function blended(pool: Pool, blend: Blend): Float64Array {
  const sum = new Float64Array(pool.predictions[0].length);
  for (const [leader, weight] of blend) {
    const predicted = pool.predictions[leader];
    for (let at = 0; at < sum.length; at++) sum[at] += weight * predicted[at];
  }
  return sum;
}

/** Log loss reads only the true class's probability, so a leader shrinks to one number a row. */
function narrowed({ actual, classCount, predictions }: Pool): Pick<Pool, 'actual' | 'predictions'> {
  if (classCount === 0) return { actual, predictions };
  const ofTrueClass = (predicted: Float64Array): Float64Array => {
    const chances = new Float64Array(actual.length);
    for (let row = 0; row < actual.length; row++) chances[row] = predicted[row * classCount + actual[row]];
    return chances;
  };
  return { actual: new Float64Array(actual.length), predictions: predictions.map(ofTrueClass) };
}

/**
 * Greedy ensemble selection with replacement (Caruana and others, 2004).
 * @param sizes [leaders]. Their sum over the parts stays within `room`; the blend is empty if none fits.
 */
export function greedyBlend(metric: Metric, pool: Pool, sizes: readonly number[], room: number): Blend {
  const { actual, predictions } = narrowed(pool);
  const loss = smoothLoss(metric);
  const sum = new Float64Array(actual.length);
  const predicted = new Float64Array(actual.length);
  const lossWith = (leader: number, votes: number): number => {
    const added = predictions[leader];
    for (let row = 0; row < sum.length; row++) predicted[row] = (sum[row] + added[row]) / votes;
    return loss.score({ actual, predicted, classCount: 1, weights: pool.weights }) ?? Number.MAX_VALUE;
  };

  const counts = new Map<number, number>();
  let open = [...sizes.keys()];
  let best = { loss: Infinity, blend: new Map<number, number>() };
  for (let votes = 1; votes <= STEPS; votes++) {
    const ranked = open
      .filter((leader) => counts.has(leader) || (counts.size < MOST_PARTS && sizes[leader] <= room))
      .map((leader) => ({ leader, loss: lossWith(leader, votes) }))
      .sort((a, b) => a.loss - b.loss);
    if (ranked.length === 0) break;
    const [{ leader, loss: reached }] = ranked;
    if (!counts.has(leader)) room -= sizes[leader];
    counts.set(leader, (counts.get(leader) ?? 0) + 1);
    for (let row = 0; row < sum.length; row++) sum[row] += predictions[leader][row];
    if (votes === OPEN_STEPS)
      open = [...new Set([...counts.keys(), ...ranked.slice(0, SHORTLIST).map((one) => one.leader)])];
    if (reached < best.loss) {
      best = { loss: reached, blend: new Map([...counts].map(([part, count]) => [part, count / votes])) };
    }
  }
  return best.blend;
}
