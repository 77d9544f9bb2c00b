import { found, MissingSide, recordBoundary, recordSet } from './found';
import { gatherCodes, Item, items, listItems, listSides, nodeCodes } from './items';
import { classWeights, Criterion, criterion, describeNode, node, pairs, termOf } from './node';
import {
  drawFeature,
  featureCount,
  featuresPerSplit,
  randomBits,
  randomShare,
  returnFeatures,
  seedRandom,
} from './random';
import { scanBoundary, scanItems } from './scan-items';
import { entries, entry, keyOfNumber, sortEntries } from './sort';
import { Span, unbound } from './span';
import { Column, columnAt, MISSING, randomThresholds } from './table';

/** [rows + 3]. The items in another order. */
export let arranged = unbound<Item>();
/** [codes + 1]. The first item of each level in the node. */
export let levelStarts = unbound<Span<i32>>();
/** [codes]. Scratch. */
export let levelCodes = unbound<Span<i32>>();
/** Up to this many levels, every subset is tried where no single order is sure to hold the best. */
export let exhaustiveLevels: i32 = 0;

/** With more classes than this, levels are ordered by the shares of the heaviest ones only. */
const ORDERING_CLASSES = 4;

/** Describes rows[start, end) in `found`, with their best split if `maySplit`. */
export function examineNode(start: i32, end: i32, seed: i32, maySplit: bool): void {
  found.feature = -1;
  found.gain = -1;
  if (!describeNode(start, end) || !maySplit || found.impurity <= 0) return;
  seedRandom(seed);
  let drawn = 0;
  let anyVaries = false;
  // Nothing beats two pure children, and in small nodes the first feature often gives them.
  const perfectGain = found.weight * found.impurity * (1 - 1e-14);
  // As in scikit-learn, the draw goes on while every feature so far is constant in this node.
  while (drawn < featureCount && (drawn < featuresPerSplit || !anyVaries) && found.gain < perfectGain) {
    if (tryFeature(drawFeature(drawn++), start)) anyVaries = true;
  }
  returnFeatures(drawn);
}

/** Returns whether the feature varies in the node. */
// @inline
function tryFeature(feature: i32, start: i32): bool {
  const column = columnAt(feature);
  gatherCodes(column, start);
  if (randomThresholds && !column.isCategory) return tryRandomThreshold(feature, column);
  const count = listItems(column.codeCount, column.commonCode);
  if (items.code == items.at(count - 1).code) return false;
  if (column.isCategory) tryLevels(feature, count);
  else tryBoundaries(feature, count);
  return true;
}

// @inline
function improves(list: Item, count: i32): bool {
  const gain = scanItems(list, count);
  if (scanBoundary == 0 || !(gain > found.gain)) return false;
  found.gain = gain;
  return true;
}

/** Appends items[start, end) to the first `count` of `arranged`. Returns the new count. */
// @inline
function arrange(count: i32, start: i32, end: i32): i32 {
  for (let i = start; i < end; i++)
    arranged.at(count + i - start).fill(items.at(i).pair, items.at(i).code, items.at(i).rowCount);
  return count + end - start;
}

function tryBoundaries(feature: i32, count: i32): void {
  const hasMissing = items.code == MISSING;
  if (improves(items, count)) {
    const last = items.at(scanBoundary - 1);
    if (last.code == MISSING) recordBoundary(feature, items.at(count - 1).code, MISSING, MissingSide.Right);
    else
      recordBoundary(feature, last.code, last.at(1).code, hasMissing ? MissingSide.Left : MissingSide.Unseen);
  }
  if (!hasMissing) return;
  let missing = 1;
  while (items.at(missing).code == MISSING) missing++;
  arrange(arrange(0, missing, count), 0, missing);
  if (improves(arranged, count)) {
    recordBoundary(
      feature,
      arranged.at(scanBoundary - 1).code,
      arranged.at(scanBoundary).code,
      MissingSide.Right,
    );
  }
}

/** Unsigned. */
// @inline
function largestLane(lanes: v128): i32 {
  const halves = i32x4.max_u(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.max_u(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** Extra trees: one threshold, uniform between the node's smallest and largest value. */
function tryRandomThreshold(feature: i32, column: Column): bool {
  const codes = nodeCodes;
  const count = node.rowCount;
  const one = i32x4.splat(1);
  let belowLowests = i32x4.splat(-1); // MISSING − 1 wraps around to it
  let highests = i32x4.splat(MISSING);
  let missings = highests;
  let i = 0;
  v128.store(codes.address(count), i32x4.splat(codes[0]));
  do {
    const four = v128.load(codes.address(i));
    belowLowests = i32x4.min_u(belowLowests, i32x4.sub(four, one));
    highests = i32x4.max_u(highests, four);
    missings = v128.or(missings, i32x4.lt_s(four, one));
    i += 4;
  } while (i < count);
  const lowest = ~largestLane(v128.not(belowLowests)) + 1;
  const highest = largestLane(highests);
  const hasMissing = v128.any_true(missings);
  if (highest == MISSING || (lowest == highest && !hasMissing)) return false;
  const share = randomShare();
  const drawn = column.highs[lowest] * (1 - share) + column.lows[highest] * share;
  let cut = lowest;
  for (let span = highest - lowest; span > 1; span -= span >> 1) {
    cut += (span >> 1) & -i32(column.lows[cut + (span >> 1)] <= drawn);
  }
  tryBoundaries(feature, listSides(cut, hasMissing));
  if (found.feature == feature && found.rightCode != MISSING) {
    found.leftCode = cut;
    found.rightCode = cut + 1;
    found.drawn = drawn;
  }
  return true;
}

/** For sums, the best subset of levels is a boundary in their order by mean (Fisher, 1958). */
function tryLevels(feature: i32, count: i32): void {
  let levels = 0;
  for (let i = 0, previous = -1; i < count; previous = items.at(i++).code) {
    levelStarts[levels] = i;
    levels += i32(items.at(i).code != previous);
  }
  levelStarts[levels] = count;
  const orderSuffices = node.classes <= 2 && criterion != Criterion.AbsoluteError;
  if (randomThresholds) {
    for (let level = 0; level < levels; level++) entries[level] = entry(randomBits(), level);
    tryOrder(feature, levels);
  } else if (!orderSuffices && levels <= exhaustiveLevels) {
    for (let subset = 1; subset < 1 << (levels - 1); subset++) {
      for (let level = 0; level < levels; level++) entries[level] = entry((subset >> level) & 1, level);
      tryOrder(feature, levels);
    }
  } else {
    const orders = orderSuffices || levels == 2 ? 1 : min(max(node.classes, 1), ORDERING_CLASSES);
    for (let order = 0, k = -1; order < orders; order++) {
      if (node.classes > 0) k = nextHeaviestClass(k);
      for (let level = 0; level < levels; level++)
        entries[level] = entry(keyOfNumber(levelMean(level, k)), level);
      tryOrder(feature, levels);
    }
  }
}

// @inline
function isHeavier(k: i32, other: i32): bool {
  return classWeights[k] > classWeights[other] || (classWeights[k] == classWeights[other] && k < other);
}

function nextHeaviestClass(previous: i32): i32 {
  let next = -1;
  for (let k = 0; k < node.classes; k++) {
    if ((previous < 0 || isHeavier(previous, k)) && (next < 0 || isHeavier(k, next))) next = k;
  }
  return next;
}

/** The level's share of class k or, for k = -1, its mean target in units of the node's spread. */
function levelMean(level: i32, k: i32): f32 {
  let weight: f64 = 0;
  let sum: f64 = 0;
  for (let i = levelStarts[level]; i < levelStarts[level + 1]; i++) {
    const item = items.at(i);
    weight += item.weight;
    if (k >= 0) sum += item.weight * f64(item.term == k);
    else
      sum += criterion == Criterion.AbsoluteError ? item.weight * termOf(pairs[i32(item.term)]) : item.term;
  }
  return f32(sum / (weight * sqrt(found.impurity)));
}

/** Scans the levels in the order of their keys in `entries`. */
function tryOrder(feature: i32, levels: i32): void {
  const order = sortEntries(levels, u32.MAX_VALUE);
  let count = 0;
  for (let i = 0; i < levels; i++)
    count = arrange(count, levelStarts[i32(order[i])], levelStarts[i32(order[i]) + 1]);
  if (!improves(arranged, count)) return;
  let leftRows = 0;
  for (let i = 0; i < scanBoundary; i++) leftRows += arranged.at(i).rowCount;
  let boundary = 0;
  for (let i = 0; i < levels; i++) {
    levelCodes[i] = items.at(levelStarts[i32(order[i])]).code;
    if (levelCodes[i] == arranged.at(scanBoundary).code) boundary = i;
  }
  recordSet(feature, levelCodes, levels, boundary, 2 * leftRows <= node.rowCount);
}
