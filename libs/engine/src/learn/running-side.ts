import type { Side } from '../model/candidate-split.js';
import { Heap } from '../table/heap.js';
import type { Target } from '../table/target.js';

interface Statistic {
  add(value: number, weight: number): void;
  describe(weight: number): Pick<Side, 'impurity' | 'value'>;
}

/** Takes rows one at a time, and describes those so far at any point. */
export function runningSide(target: Target, criterion: string): { add(row: number): void; side(): Side } {
  const statistic = statisticFor(target, criterion);
  let samples = 0;
  let weight = 0;
  return {
    add(row) {
      const exposure = target.exposure?.[row] ?? 1;
      const rowWeight = (target.weights?.[row] ?? 1) * exposure;
      statistic.add(target.values[row] / exposure, rowWeight);
      samples++;
      weight += rowWeight;
    },
    side: () => ({ samples, weight, ...statistic.describe(weight) }),
  };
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
    describe(weight) {
      const value = totals.map((total) => total / weight);
      const impurity = value.reduce(
        (sum, share) => sum + (isGini ? share * (1 - share) : -timesLog(share) * Math.LOG2E),
        0,
      );
      return { value, impurity: Math.max(0, impurity) };
    },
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
    describe: (weight) => ({ value: [mean], impurity: squares / weight }),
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
    describe: (weight) => ({
      value: [sum / weight],
      impurity: Math.max(0, logSum / weight - timesLog(sum / weight)),
    }),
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
  return {
    add(value, weight) {
      weights.push(weight);
      push(value > values[lower.heap.top] ? upper : lower, values.push(value) - 1);
      while (upper.heap.size > 0 && lower.weight < upper.weight) push(lower, pop(upper));
      while (lower.heap.size > 1 && lower.weight - 2 * weights[lower.heap.top] >= upper.weight)
        push(upper, pop(lower));
    },
    describe(weight) {
      const low = values[lower.heap.top];
      const middle = lower.weight === upper.weight ? (low + values[upper.heap.top]) / 2 : low;
      const deviation = upper.sum - lower.sum + middle * (lower.weight - upper.weight);
      return { value: [middle], impurity: Math.max(0, deviation / weight) };
    },
  };
}
