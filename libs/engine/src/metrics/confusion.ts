import type { Scored } from './metric.js';

/** How probabilities become a class. Both a metric's spec and a model are one. */
export interface DecisionRule {
  readonly positiveClass?: number;
  readonly threshold?: number;
}

export function positiveOf(rule: DecisionRule): number {
  return rule.positiveClass ?? 1;
}

/** The class of one row of [rows × classCount] probabilities. A tie goes to the earlier class. */
export function decideClass(
  probabilities: Float64Array,
  row: number,
  classCount: number,
  rule: DecisionRule,
): number {
  const start = row * classCount;
  if (rule.threshold !== undefined && classCount === 2) {
    const positive = positiveOf(rule);
    return probabilities[start + positive] > rule.threshold ? positive : 1 - positive;
  }
  let likeliest = 0;
  for (let k = 1; k < classCount; k++) {
    if (probabilities[start + k] > probabilities[start + likeliest]) likeliest = k;
  }
  return likeliest;
}

/** [actual × predicted] summed row weights. */
export function confusionMatrix(rows: Scored, rule: DecisionRule): Float64Array {
  const { actual, predicted, classCount, weights } = rows;
  const matrix = new Float64Array(classCount * classCount);
  for (let row = 0; row < actual.length; row++) {
    const decided = decideClass(predicted, row, classCount, rule);
    matrix[actual[row] * classCount + decided] += weights ? weights[row] : 1;
  }
  return matrix;
}

/** The weight of the rows that are in a class, that were put in it, and both. */
export interface ClassTally {
  actual: number;
  decided: number;
  right: number;
}

/** [classes]. The margins and diagonal of the confusion matrix, without its quadratic size. */
export function tallyClasses(rows: Scored, rule: DecisionRule): ClassTally[] {
  const { actual, predicted, classCount, weights } = rows;
  const tallies = Array.from({ length: classCount }, () => ({ actual: 0, decided: 0, right: 0 }));
  for (let row = 0; row < actual.length; row++) {
    const weight = weights ? weights[row] : 1;
    const decided = decideClass(predicted, row, classCount, rule);
    tallies[actual[row]].actual += weight;
    tallies[decided].decided += weight;
    if (decided === actual[row]) tallies[decided].right += weight;
  }
  return tallies;
}
