import { Item } from './items';
import { classCount, classWeights, Criterion, criterion, node, termOf, timesLog, weightOf } from './node';
import { fillDeviations, leftDeviations, rightDeviations } from './scan-medians';
import { Span, unbound } from './span';
import { minLeafRows } from './table';
import { found } from './found';

/** [classes × 2]. Scratch. */
export let classScratch = unbound<Span<f64>>();

/** Counts below this share of the node's are what rounding leaves of zero. */
const ROUNDING = 1e-13;

/** The best boundary of the last scan, as the number of items before it; 0 if there is none. */
export let scanBoundary: i32 = 0;

/** Whether the rows may be parted after `item`. No branches: in a small node this is unpredictable. */
// @inline
function mayPart(item: Item, leftRows: i32, leftWeight: f64): i32 {
  const enoughRows = i32(leftRows >= minLeafRows) & i32(node.rowCount - leftRows >= minLeafRows);
  return enoughRows & i32(item.code != item.at(1).code) & i32(leftWeight < node.weight);
}

/** Finds the best boundary among the items as they are ordered. Returns its gain in weight × impurity. */
export function scanItems(list: Item, count: i32): f64 {
  if (node.classes > 0)
    return max(criterion == Criterion.Gini ? scanGini(list, count) : scanEntropy(list, count), 0);
  if (criterion == Criterion.SquaredError) return scanVariance(list, count);
  if (criterion == Criterion.Gini) return 2 * scanVariance(list, count);
  return max(
    criterion == Criterion.AbsoluteError ? scanMedians(list, count) : scanLikelihood(list, count),
    0,
  );
}

/** Terms are centred, so a side's sum alone gives the gain. */
function scanVariance(list: Item, count: i32): f64 {
  const weight = node.weight;
  let leftWeight: f64 = 0;
  let leftSum: f64 = 0;
  let leftRows = 0;
  // The bits of floats above zero order as integers do, and integers are selected without a branch.
  let bestBits: i64 = -1;
  let boundary = 0;
  for (let i = 1, item = list; i < count; i++, item = item.at(1)) {
    leftWeight += item.weight;
    leftSum += item.term;
    leftRows += item.rowCount;
    const gain = (leftSum * leftSum) / (leftWeight * (weight - leftWeight));
    const bits = reinterpret<i64>(gain) | i64(mayPart(item, leftRows, leftWeight) - 1);
    boundary = select(i, boundary, bits > bestBits);
    bestBits = select(bits, bestBits, bits > bestBits);
  }
  scanBoundary = boundary;
  return reinterpret<f64>(bestBits) * weight;
}

/** The log likelihood of a side at its own mean: Poisson's, or for two classes Bernoulli's in bits. */
// @inline
function likelihood(weight: f64, sum: f64): f64 {
  const mean = sum / weight;
  return classCount == 0
    ? weight * timesLog(mean)
    : weight * (timesLog(mean) + timesLog(1 - mean)) * Math.LOG2E;
}

function scanLikelihood(list: Item, count: i32): f64 {
  // A leaf that expects no counts at all would find any count infinitely unlikely.
  const leastSum = classCount == 0 ? node.sum * ROUNDING : -Infinity;
  let left = f64x2.splat(0);
  let leftRows = 0;
  let best = -Infinity;
  scanBoundary = 0;
  for (let i = 1, item = list; i < count; i++, item = item.at(1)) {
    left = f64x2.add(left, item.pair);
    leftRows += item.rowCount;
    const rightSum = node.sum - termOf(left);
    if (!mayPart(item, leftRows, weightOf(left)) || termOf(left) <= leastSum || rightSum <= leastSum)
      continue;
    best = better(
      best,
      likelihood(weightOf(left), termOf(left)) + likelihood(node.weight - weightOf(left), rightSum),
      i,
    );
  }
  return best - likelihood(node.weight, node.sum);
}

// @inline
function better(best: f64, score: f64, boundary: i32): f64 {
  if (!(score > best)) return best;
  scanBoundary = boundary;
  return score;
}

/** Each item changes one class's square on each side, so the cost is the same for any number of classes. */
function scanGini(list: Item, count: i32): f64 {
  const lefts = classScratch;
  let squares: f64 = 0;
  for (let k = 0; k < node.classes; k++) {
    lefts[k] = 0;
    squares += classWeights[k] * classWeights[k];
  }
  let leftSquares: f64 = 0;
  let rightSquares = squares;
  let leftWeight: f64 = 0;
  let leftRows = 0;
  let bestBits: i64 = -1;
  let boundary = 0;
  for (let i = 1, item = list; i < count; i++, item = item.at(1)) {
    const k = i32(item.term);
    const before = lefts[k];
    lefts[k] = before + item.weight;
    leftSquares += item.weight * (2 * before + item.weight);
    rightSquares -= item.weight * (2 * (classWeights[k] - before) - item.weight);
    leftWeight += item.weight;
    leftRows += item.rowCount;
    const rightWeight = node.weight - leftWeight;
    const purity = leftSquares / leftWeight + boundedSquares(rightSquares, rightWeight) / rightWeight;
    const bits = reinterpret<i64>(purity) | i64(mayPart(item, leftRows, leftWeight) - 1);
    boundary = select(i, boundary, bits > bestBits);
    bestBits = select(bits, bestBits, bits > bestBits);
  }
  scanBoundary = boundary;
  return reinterpret<f64>(bestBits) - squares / node.weight;
}

/** What is left of a long subtraction may be rounding alone, which must not look like a pure side. */
// @inline
function boundedSquares(squares: f64, weight: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(squares), f64x2.splat(weight * weight)), 0);
}

function scanEntropy(list: Item, count: i32): f64 {
  const lefts = classScratch;
  const terms = classScratch.from(node.classes);
  let whole: f64 = 0;
  for (let k = 0; k < node.classes; k++) {
    lefts[k] = 0;
    terms[k] = timesLog(classWeights[k]);
    whole += terms[k];
  }
  let parted = whole;
  let leftWeight: f64 = 0;
  let leftRows = 0;
  let best = -Infinity;
  scanBoundary = 0;
  for (let i = 1, item = list; i < count; i++, item = item.at(1)) {
    const k = i32(item.term);
    lefts[k] += item.weight;
    const term = timesLog(lefts[k]) + timesLog(classWeights[k] - lefts[k]);
    parted += term - terms[k];
    terms[k] = term;
    leftWeight += item.weight;
    leftRows += item.rowCount;
    if (!mayPart(item, leftRows, leftWeight)) continue;
    best = better(best, parted - timesLog(leftWeight) - timesLog(node.weight - leftWeight), i);
  }
  return (best - whole + timesLog(node.weight)) * Math.LOG2E;
}

function scanMedians(list: Item, count: i32): f64 {
  fillDeviations(list, count);
  let best = -Infinity;
  scanBoundary = 0;
  for (let i = 1; i < count; i++) {
    if (mayPart(list.at(i - 1), i, 0)) best = better(best, -leftDeviations[i] - rightDeviations[i], i);
  }
  return best + found.impurity * node.weight;
}
