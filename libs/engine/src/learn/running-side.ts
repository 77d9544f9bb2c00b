import type { Side } from '../model/candidate-split.js';
import { Heap } from '../table/heap.js';
import type { Target } from '../table/target.js';

interface Statistic {
  add(value: number, weight: number): void;
  impurity(weight: number): number;
  value(weight: number): number[];
}

/** Takes rows a few at a time, and describes those so far at any point. */
export class RunningSide {
  private readonly statistic: Statistic;
  private samples = 0;
  private weight = 0;

  constructor(
    private readonly target: Target,
    criterion: string,
  ) {
    this.statistic = statisticFor(target, criterion);
  }

  add(rows: Uint32Array, start: number, end: number): this {
    const { values, weights, exposure } = this.target;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      const span = exposure ? exposure[row] : 1;
      const weight = (weights ? weights[row] : 1) * span;
      this.statistic.add(values[row] / span, weight);
      this.weight += weight;
    }
    this.samples += end - start;
    return this;
  }

  cost(): number {
    return this.weight * this.statistic.impurity(this.weight);
  }

  describe(): Side {
    const { samples, weight, statistic } = this;
    return { samples, weight, impurity: statistic.impurity(weight), value: statistic.value(weight) };
  }
}

function statisticFor({ classCount }: Target, criterion: string): Statistic {
  if (classCount > 0) return classShares(classCount, criterion === 'gini');
  if (criterion === 'absolute_error') return median();
  return criterion === 'poisson' ? poissonDeviance() : variance();
}

const timesLog = (x: number): number => (x > 0 ? x * Math.log(x) : 0);

function classShares(classCount: number, isGini: boolean): Statistic {
  const totals = new Array<number>(classCount).fill(0);
  return {
    add: (label, weight) => void (totals[label] += weight),
    impurity(weight) {
      let sum = 0;
      for (const total of totals) {
        const share = total / weight;
        sum += isGini ? share * (1 - share) : -timesLog(share) * Math.LOG2E;
      }
      return Math.max(0, sum);
    },
    value: (weight) => totals.map((total) => total / weight),
  };
}

/** Welford's method. */
function variance(): Statistic {
  let total = 0;
  let mean = 0;
  let squares = 0;
  return {
    add(value, weight) {
      const offset = value - mean;
      total += weight;
      mean += offset * (weight / total);
      squares += weight * offset * (value - mean);
    },
    impurity: (weight) => squares / weight,
    value: () => [mean],
  };
}

function poissonDeviance(): Statistic {
  let sum = 0;
  let logSum = 0;
  return {
    add(value, weight) {
      sum += weight * value;
      logSum += weight * timesLog(value);
    },
    impurity: (weight) => Math.max(0, logSum / weight - timesLog(sum / weight)),
    value: (weight) => [sum / weight],
  };
}

/** The lower half of the weight in one heap and the upper half in another, with the median between. */
function median(): Statistic {
  const values: number[] = [];
  const weights: number[] = [];
  const [lower, upper] = [1, -1].map((sign) => ({ sign, heap: new Heap(), weight: 0, sum: 0 }));
  const push = (half: typeof lower, item: number): void => {
    half.heap.push(item, half.sign * values[item]);
    half.weight += weights[item];
    half.sum += weights[item] * values[item];
  };
  const pop = (half: typeof lower): number => {
    const item = half.heap.pop();
    half.weight -= weights[item];
    half.sum -= weights[item] * values[item];
    return item;
  };
  const middle = (): number => {
    const low = values[lower.heap.top];
    return lower.weight === upper.weight ? (low + values[upper.heap.top]) / 2 : low;
  };
  return {
    add(value, weight) {
      weights.push(weight);
      push(value > values[lower.heap.top] ? upper : lower, values.push(value) - 1);
      while (upper.heap.size > 0 && lower.weight < upper.weight) push(lower, pop(upper));
      while (lower.heap.size > 1 && lower.weight - 2 * weights[lower.heap.top] >= upper.weight)
        push(upper, pop(lower));
    },
    impurity: (weight) =>
      Math.max(0, (upper.sum - lower.sum + middle() * (lower.weight - upper.weight)) / weight),
    value: () => [middle()],
  };
}
