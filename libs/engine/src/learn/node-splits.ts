import type { CandidateSplit, Side } from '../model/candidate-split.js';
import { ANY_NUMBER } from '../model/trees.js';
import type { FeatureColumn } from '../table/features.js';
import type { Target } from '../table/target.js';
import { midpoint } from './grow/binning.js';
import { runningSide } from './running-side.js';

/** The rows that share a value; NaN for missing. */
interface Group {
  readonly value: number;
  readonly rows: number[];
}

/** Each candidate lists its levels, so beyond this many they are thinned evenly. */
const MAX_LEVEL_CANDIDATES = 256;

/**
 * Every question that a tree could ask of one feature on these rows, in order of threshold. Missing
 * values go to the better side. A category's levels are ordered by their mean, or by their share of
 * the heaviest class, and cut at each place.
 */
export function candidateSplits(
  column: FeatureColumn,
  target: Target,
  rows: Uint32Array,
  criterion: string,
): CandidateSplit[] {
  const groups = groupByValue(column, target, rows);
  const splitsOf = (order: Group[]): Omit<CandidateSplit, 'threshold'>[] => {
    const lefts = sidesAlong(order, target, criterion);
    const rights = sidesAlong(order.toReversed(), target, criterion).reverse();
    return rights.slice(1).map((right, i) => {
      const left = lefts[i];
      return {
        left,
        right,
        impurity:
          (left.weight * left.impurity + right.weight * right.impurity) / (left.weight + right.weight),
      };
    });
  };
  if (column.levelCount > 0) {
    const order = orderLevels(groups, target, criterion);
    const missingAt = order.findIndex(({ value }) => Number.isNaN(value));
    const step = Math.ceil(order.length / MAX_LEVEL_CANDIDATES);
    return splitsOf(order).flatMap((split, i) => {
      if (i % step !== 0) return [];
      const leftCodes = order
        .slice(0, i + 1)
        .map(({ value }) => value)
        .filter((code) => code >= 0)
        .sort((a, b) => a - b);
      return { ...split, leftCodes, ...(missingAt >= 0 && { missingLeft: missingAt <= i }) };
    });
  }
  const hasMissing = Number.isNaN(groups.at(-1)?.value);
  const missingFirst = hasMissing ? splitsOf([groups.at(-1)!, ...groups.slice(0, -1)]).slice(1) : [];
  return splitsOf(groups).map((split, i) => {
    const next = groups[i + 1].value;
    const threshold = Number.isNaN(next) ? ANY_NUMBER : midpoint(groups[i].value, next);
    if (!hasMissing) return { ...split, threshold };
    const missingLeft = i < missingFirst.length && missingFirst[i].impurity < split.impurity;
    return { ...(missingLeft ? missingFirst[i] : split), threshold, missingLeft };
  });
}

/** Ascending, with the missing last. */
function groupByValue({ values }: FeatureColumn, { weights }: Target, rows: Uint32Array): Group[] {
  const groups = new Map<number, Group>();
  for (const row of rows) {
    if (weights?.[row] === 0) continue;
    if (!groups.has(values[row])) groups.set(values[row], { value: values[row], rows: [] });
    groups.get(values[row])!.rows.push(row);
  }
  return Array.from(Float64Array.from(groups.keys()).sort(), (value) => groups.get(value)!);
}

/** The first group, the first two, and so on. */
function sidesAlong(groups: readonly Group[], target: Target, criterion: string): Side[] {
  const running = runningSide(target, criterion);
  return groups.map(({ rows }) => {
    for (const row of rows) running.add(row);
    return running.side();
  });
}

function orderLevels(groups: Group[], target: Target, criterion: string): Group[] {
  const whole = sidesAlong(groups, target, criterion).at(-1)?.value ?? [];
  const heaviest = whole.indexOf(Math.max(...whole));
  const keys = new Map(
    groups.map((group) => [group, sidesAlong([group], target, criterion)[0].value[heaviest]]),
  );
  return groups.toSorted((a, b) => keys.get(a)! - keys.get(b)!);
}
