import type { Metric } from '../../metrics/metric.js';
import { Random } from '../../table/random.js';
import type { Pool } from './pool.js';
import { smoothLoss } from './smooth-loss.js';

const STEPS = 20;
const MOST_PARTS = 12;
const MOST_BAGS = 5;
const BAGGED_ROWS = 12_000;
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

type Narrowed = Pick<Pool, 'actual' | 'predictions' | 'weights'>;

/** Log loss reads only the true class's probability, so a leader shrinks to one number a row. */
function narrowed({ actual, classCount, predictions }: Pool): Narrowed {
  if (classCount === 0) return { actual, predictions };
  const ofTrueClass = (predicted: Float64Array): Float64Array => {
    const chances = new Float64Array(actual.length);
    for (let row = 0; row < actual.length; row++) chances[row] = predicted[row * classCount + actual[row]];
    return chances;
  };
  return { actual: new Float64Array(actual.length), predictions: predictions.map(ofTrueClass) };
}

/** The parts so far, and what more may join them. */
class Budget {
  readonly parts = new Set<number>();

  constructor(
    private readonly sizes: readonly number[],
    private room: number,
  ) {}

  allows(leader: number): boolean {
    return this.parts.has(leader) || (this.parts.size < MOST_PARTS && this.sizes[leader] <= this.room);
  }

  take(leader: number): void {
    if (!this.parts.has(leader)) this.room -= this.sizes[leader];
    this.parts.add(leader);
  }
}

/** Greedy ensemble selection with replacement (Caruana and others, 2004). It returns a leader for each vote. */
function greedyVotes(loss: Metric, { actual, predictions, weights }: Narrowed, budget: Budget): number[] {
  const sum = new Float64Array(actual.length);
  const predicted = new Float64Array(actual.length);
  const votes: number[] = [];
  const lossWith = (leader: number): number => {
    const [added, share] = [predictions[leader], 1 / (votes.length + 1)];
    for (let row = 0; row < sum.length; row++) predicted[row] = (sum[row] + added[row]) * share;
    return loss.score({ actual, predicted, classCount: 1, weights }) ?? Number.MAX_VALUE;
  };

  let open = [...predictions.keys()];
  let best = { loss: Infinity, length: 0 };
  while (votes.length < STEPS) {
    const ranked = open
      .filter((leader) => budget.allows(leader))
      .map((leader) => ({ leader, loss: lossWith(leader) }))
      .sort((a, b) => a.loss - b.loss);
    const [{ leader, loss: reached }] = ranked;
    budget.take(leader);
    votes.push(leader);
    for (let row = 0; row < sum.length; row++) sum[row] += predictions[leader][row];
    if (votes.length === OPEN_STEPS)
      open = [...new Set([...votes, ...ranked.slice(0, SHORTLIST).map((one) => one.leader)])];
    if (reached < best.loss) best = { loss: reached, length: votes.length };
  }
  return votes.slice(0, best.length);
}

/** On few rows one selection fits their noise, so several on reweighted rows are averaged. */
export function bagsFor(rows: number): number {
  return Math.max(1, Math.min(MOST_BAGS, Math.floor(BAGGED_ROWS / rows)));
}

/** @param sizes [leaders]. Their sum over the parts stays within `room`, which the smallest must fit. */
export function greedyBlend(
  metric: Metric,
  pool: Pool,
  bags: number,
  sizes: readonly number[],
  room: number,
): Blend {
  const rows = narrowed(pool);
  const budget = new Budget(sizes, room);
  const random = new Random(bags);
  const blend = new Map<number, number>();
  for (let bag = 0; bag < bags; bag++) {
    const reweighted = (): Float64Array =>
      rows.actual.map((_, row) => -Math.log(1 - random.uniform()) * (pool.weights?.[row] ?? 1));
    const votes = greedyVotes(
      smoothLoss(metric),
      { ...rows, weights: bag > 0 ? reweighted() : pool.weights },
      budget,
    );
    for (const leader of votes) blend.set(leader, (blend.get(leader) ?? 0) + 1 / (votes.length * bags));
  }
  return blend.size === 1 ? new Map([[[...blend.keys()][0], 1]]) : blend;
}
