import type { ClassTally } from './confusion.js';

/** A metric of decided classes. NaN where it is undefined. */
export type DecisionScore = (tallies: readonly ClassTally[], positive: number) => number;

function total(tallies: readonly ClassTally[], of: (tally: ClassTally) => number): number {
  return tallies.reduce((sum, tally) => sum + of(tally), 0);
}

function f1Of({ right, actual, decided }: ClassTally): number {
  return (2 * right) / (actual + decided);
}

export const decisionScores = {
  accuracy: (tallies) => total(tallies, (tally) => tally.right) / total(tallies, (tally) => tally.actual),
  balanced_accuracy: (tallies) => {
    const present = tallies.filter((tally) => tally.actual > 0);
    return total(present, (tally) => tally.right / tally.actual) / present.length;
  },
  f1: (tallies, positive) => f1Of(tallies[positive]),
  f1_macro: (tallies) => {
    const seen = tallies.filter((tally) => tally.actual + tally.decided > 0);
    return total(seen, f1Of) / seen.length;
  },
  // Never naming the class scores 0, as in scikit-learn. Leaving that fold out would reward it.
  precision: (tallies, positive) => {
    const { right, decided, actual } = tallies[positive];
    return decided === 0 && actual > 0 ? 0 : right / decided;
  },
  recall: (tallies, positive) => tallies[positive].right / tallies[positive].actual,
} satisfies Record<string, DecisionScore>;
