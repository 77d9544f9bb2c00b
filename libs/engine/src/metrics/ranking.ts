import { positiveOf } from './confusion.js';
import type { MetricSpec, Scored } from './metric.js';

/** [distinct probabilities], falling. The weights of the rows at or above each threshold. */
export interface RankingSteps {
  readonly thresholds: Float64Array;
  readonly truePositives: Float64Array;
  readonly falsePositives: Float64Array;
}

/** One class against the rest: the points of its ROC and precision-recall curves. */
export function rankingSteps(rows: Scored, positive: number): RankingSteps {
  const { actual, predicted, classCount, weights } = rows;
  const chances = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) chances[row] = predicted[row * classCount + positive];
  const thresholds = distinctFalling(chances);
  const truePositives = new Float64Array(thresholds.length);
  const falsePositives = new Float64Array(thresholds.length);
  for (let row = 0; row < actual.length; row++) {
    const side = actual[row] === positive ? truePositives : falsePositives;
    side[stepOf(thresholds, chances[row])] += weights ? weights[row] : 1;
  }
  for (let step = 1; step < thresholds.length; step++) {
    truePositives[step] += truePositives[step - 1];
    falsePositives[step] += falsePositives[step - 1];
  }
  return { thresholds, truePositives, falsePositives };
}

/** Sorting the values themselves and searching them is quicker than sorting rows with a comparator. */
function distinctFalling(values: Float64Array): Float64Array {
  const sorted = values.slice().sort().reverse();
  let count = 0;
  for (const value of sorted) if (count === 0 || value !== sorted[count - 1]) sorted[count++] = value;
  return sorted.subarray(0, count);
}

function stepOf(falling: Float64Array, value: number): number {
  let low = 0;
  for (let span = falling.length; span > 1; span -= span >> 1) {
    low += (span >> 1) & -Number(falling[low + (span >> 1)] >= value);
  }
  return low;
}

function areaUnderRoc({ truePositives, falsePositives }: RankingSteps): number {
  let area = 0;
  let hits = 0;
  let alarms = 0;
  for (let step = 0; step < truePositives.length; step++) {
    area += ((falsePositives[step] - alarms) * (truePositives[step] + hits)) / 2;
    hits = truePositives[step];
    alarms = falsePositives[step];
  }
  return area / (hits * alarms);
}

function precisionOverRecall({ truePositives, falsePositives }: RankingSteps): number {
  let area = 0;
  let hits = 0;
  for (let step = 0; step < truePositives.length; step++) {
    const found = truePositives[step];
    if (found > hits) area += ((found - hits) * found) / (found + falsePositives[step]);
    hits = found;
  }
  return area / hits;
}

/** With more than two classes, the mean over each class that occurs against the rest. */
function overClasses(area: (steps: RankingSteps) => number): (rows: Scored, spec: MetricSpec) => number {
  return (rows, spec) => {
    const classes = rows.classCount === 2 ? [positiveOf(spec)] : [...new Set(rows.actual)];
    const areas = classes.map((positive) => area(rankingSteps(rows, positive))).filter(Number.isFinite);
    return areas.reduce((sum, value) => sum + value, 0) / areas.length;
  };
}

export const rocAuc = overClasses(areaUnderRoc);
export const averagePrecision = overClasses(precisionOverRecall);
