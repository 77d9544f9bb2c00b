import { found } from './found';
import { Span, unbound } from './span';
import { rows, targets, weights } from './table';

export enum Criterion {
  SquaredError,
  AbsoluteError,
  Poisson,
  Gini,
  Entropy,
}

export let criterion: Criterion = Criterion.SquaredError;
/** 0 for regression. */
export let classCount: i32 = 0;
/** [classes], or [1]. The node's class shares, mean or median. */
export let nodeValue = unbound<Span<f64>>();
/**
 * [node's rows], as (weight, term). The term is weight × target where sums decide a split, the
 * class's place among `classWeights` for three or more classes, and the target for medians.
 */
export let pairs = unbound<Span<v128>>();
/** [classes]. The weight of each class that is present, in order. */
export let classWeights = unbound<Span<f64>>();
/** [classes]. Scratch. */
export let classPlaces = unbound<Span<i32>>();

/** The node being examined. */
@unmanaged
class Node {
  weight: f64;
  /** The sum of the terms. */
  sum: f64;
  rowCount: i32;
  /** The classes present, where there are more than two; else 0. */
  classes: i32;
}

export const node = changetype<Node>(memory.data(offsetof<Node>(), 8));

// @inline
export function weightOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0);
}

// @inline
export function termOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 1);
}

/** x × log(x), which is 0 at 0 and for what rounding leaves below it. */
// @inline
export function timesLog(x: f64): f64 {
  return x > 0 ? x * Math.log(x) : 0;
}

/** Fills `pairs`, `node`, the node's value, weight and impurity. Returns whether its targets differ. */
export function describeNode(start: i32, end: i32): bool {
  const count = end - start;
  const nodeRows = rows.from(start);
  const rowTargets = targets;
  const rowWeights = weights;
  const gathered = pairs;
  const first = rowTargets[nodeRows[0]];
  let weight: f64 = 0;
  let offsetSum: f64 = 0;
  let differing: u64 = 0;
  for (let i = 0; i < count; i++) {
    const rowWeight = rowWeights[nodeRows[i]];
    const target = rowTargets[nodeRows[i]];
    gathered[i] = f64x2(rowWeight, target);
    weight += rowWeight;
    offsetSum += rowWeight * (target - first);
    differing |= reinterpret<u64>(target - first) << 1;
  }
  node.rowCount = count;
  node.weight = found.weight = weight;
  node.classes = 0;
  const mean = first + offsetSum / weight;
  if (classCount > 2) describeClasses();
  else if (classCount == 2) describeTwoClasses(min(max(mean, 0), 1));
  else if (differing == 0) describeNumber(mean, 0);
  else if (criterion == Criterion.SquaredError) describeNumber(mean, weighTerms(mean) / weight);
  else if (criterion == Criterion.Poisson) describeCounts(mean);
  else describeMedian();
  return differing != 0;
}

// @inline
function describeNumber(value: f64, impurity: f64): void {
  nodeValue[0] = value;
  found.impurity = impurity;
}

/** Turns each target into weight × (target − center). Returns the weighted sum of squares. */
function weighTerms(center: f64): f64 {
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (let pair = pairs.address(0), end = pairs.address(node.rowCount); pair < end; pair += 16) {
    const weight = load<f64>(pair);
    const offset = load<f64>(pair, 8) - center;
    v128.store(pair, f64x2(weight, weight * offset));
    sum += weight * offset;
    squares += weight * offset * offset;
  }
  node.sum = sum;
  return squares;
}

/** With two classes, Gini impurity is twice the variance of a 0/1 target, so sums decide the split. */
function describeTwoClasses(share: f64): void {
  nodeValue[0] = 1 - share;
  nodeValue[1] = share;
  const gini = criterion == Criterion.Gini;
  found.impurity = gini ? 2 * share * (1 - share) : abs(timesLog(share) + timesLog(1 - share)) * Math.LOG2E;
  if (found.impurity > 0) weighTerms(gini ? share : 0);
}

function describeCounts(mean: f64): void {
  let deviance: f64 = 0;
  for (let i = 0; i < node.rowCount; i++) deviance += weightOf(pairs[i]) * timesLog(termOf(pairs[i]) / mean);
  describeNumber(mean, max((deviance * mean) / node.weight, 0));
  weighTerms(0);
}

/** The rows come in order of target, which every partition keeps. */
function describeMedian(): void {
  const half = node.weight / 2;
  let middle = 0;
  let reached = weightOf(pairs[0]);
  while (reached < half && middle < node.rowCount - 1) reached += weightOf(pairs[++middle]);
  const median =
    reached == half ? (termOf(pairs[middle]) + termOf(pairs[middle + 1])) / 2 : termOf(pairs[middle]);
  let deviation: f64 = 0;
  node.sum = 0;
  for (let i = 0; i < node.rowCount; i++) {
    const offset = termOf(pairs[i]) - median;
    pairs[i] = f64x2.replace_lane(pairs[i], 1, offset);
    deviation += weightOf(pairs[i]) * abs(offset);
    node.sum += weightOf(pairs[i]) * offset;
  }
  describeNumber(median, deviation / node.weight);
}

/** Renumbers the classes that are present, so that a small node costs nothing for the others. */
function describeClasses(): void {
  const shares = nodeValue;
  const places = classPlaces;
  const presentWeights = classWeights;
  const first = pairs.address(0);
  const end = pairs.address(node.rowCount);
  const weight = node.weight;
  for (let k = 0; k < classCount; k += 2) v128.store(shares.address(k), f64x2.splat(0));
  for (let pair = first; pair < end; pair += 16) shares[i32(load<f64>(pair, 8))] += load<f64>(pair);
  let present = 0;
  for (let k = 0, count = classCount; k < count; k++) {
    const classWeight = shares[k];
    places[k] = present;
    presentWeights[present] = classWeight;
    present += i32(reinterpret<i64>(classWeight) != 0);
    shares[k] = classWeight / weight;
  }
  let impurity: f64 = 0;
  for (let place = 0; place < present; place++) {
    const share = presentWeights[place] / weight;
    impurity += criterion == Criterion.Gini ? share * (1 - share) : -timesLog(share) * Math.LOG2E;
  }
  if (present > 1)
    for (let pair = first; pair < end; pair += 16) store<f64>(pair, places[i32(load<f64>(pair, 8))], 8);
  node.classes = present;
  found.impurity = impurity;
}
