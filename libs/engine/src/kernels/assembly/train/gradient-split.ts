import { Found, found, useFound, MissingSide, recordBoundary, recordSet } from './found';
import { sumCells } from './histogram';
import { panels } from './panel';
import { randomBelow, seedRandom } from './random';
import {
  bestCell,
  boundedStep,
  gradientOf,
  hessianOf,
  isBounded,
  mostGain,
  rowsOf,
  scanCells,
  scores,
  sizeOf,
  Totals,
  totals,
  useTotals,
} from './scan-cells';
import { siftCells, siftedCells, unsifted } from './sift-cells';
import { entries, entry, keyOfNumber, sortEntries } from './sort';
import { Span, unbound } from './span';
import { columnAt, minLeafRows, MISSING, randomThresholds } from './table';

export let l2: f64 = 0;
export let minHessian: f64 = 0;
/** The hessian by which a category's levels are pulled towards the node's mean. */
export let levelSmoothing: f64 = 0;
/** [codes + 4]. Scratch: a category's cells in another order, and their codes. */
export let orderedCells = unbound<Span<v128>>();
export let orderedCodes = unbound<Span<i32>>();

/** Rarer levels are too noisy to place, and stay together on one side. */
const MIN_LEVEL_ROWS = 10;
/** Up to this many levels, there are too few subsets to overfit by choosing among them. */
const FEW_LEVELS = 4;
/** The most levels that one split sets apart. */
const MAX_SET_LEVELS = 32;
const THRESHOLDS = 255;
/** Fewer are scored sooner than sifted. */
const SIFTED_BINS = 120;
/** With more levels, a bound on their gain seldom spares ordering them. */
const CHECKED_LEVELS = 48;

/** One node's search. Written by learn/boosting/node-search.ts, with steps in the histogram's units. */
@unmanaged
class Search {
  hessianScale: f64;
  lowest: f64;
  highest: f64;
  seed: f64;
  dispersion: f64;
  /** The answer: how finely the histogram holds its rows' gradients or hessians, whichever is coarser. */
  unitsPerRow: f64;
  histogram: Span<v128>;
  /** [features]. 1 for one that was not drawn in this node. */
  skipped: Span<u8>;
  totals: Totals;
  found: Found;
}

/** Starts a search afresh. The histogram must have the cells of `panel`. */
export function startSearch(search: Search, panel: i32): void {
  useTotals(search.totals);
  useFound(search.found);
  const total = search.histogram[panels.at(panel).firstCell];
  const magnitude = sizeOf(total);
  totals.cell = total;
  totals.l2 = l2 * search.hessianScale;
  totals.smoothing = levelSmoothing * search.hessianScale;
  totals.dispersion = search.dispersion;
  totals.lowest = f32(search.lowest);
  totals.highest = f32(search.highest);
  totals.minHessian = i32(min(max(ceil(minHessian * search.hessianScale), 1), f64(i32.MAX_VALUE)));
  search.unitsPerRow = min(magnitude, hessianOf(total)) / rowsOf(total);
  found.feature = -1;
  // Any less is what rounding makes of a node whose gradients are all alike.
  found.gain = (1e-10 * f64(magnitude) * f64(magnitude)) / (f64(hessianOf(total)) + totals.l2);
}

/** Improves the search's best split by the features of panels [first, last). */
export function searchPanels(search: Search, first: i32, last: i32): void {
  useTotals(search.totals);
  useFound(search.found);
  const features = panels.at(first).features;
  for (let i = 0; features.from(i) != panels.at(last).features; i++) {
    const feature = features[i];
    if (search.skipped[feature]) continue;
    const column = columnAt(feature);
    const cells = search.histogram.from(column.firstCell);
    // One side of any split has none of the commonest code's rows.
    if (column.commonCode >= 0 && rowsOf(totals.cell) - rowsOf(cells[column.commonCode]) < minLeafRows)
      continue;
    if (column.isCategory) {
      if (column.codeCount > CHECKED_LEVELS || mostGain(cells, column.codeCount) > found.gain)
        tryLevels(feature, cells, column.codeCount);
    } else if (randomThresholds) {
      seedRandom(i32(search.seed) + feature);
      tryRandomBin(feature, cells, column.codeCount);
    } else {
      tryBins(feature, cells.from(1), column.codeCount - 1, cells[MISSING]);
    }
  }
}

// @inline
function improves(gain: f64): bool {
  if (!(gain > found.gain)) return false;
  found.gain = gain;
  return true;
}

/** bins[i] is the cell of code i + 1. */
function tryBins(feature: i32, bins: Span<v128>, count: i32, missing: v128): void {
  const hasMissing = rowsOf(missing) > 0;
  tryBoundaries(feature, bins, count, i32x4.splat(0), hasMissing ? MissingSide.Right : MissingSide.Unseen);
  if (hasMissing) tryBoundaries(feature, bins, count, missing, MissingSide.Left);
}

function tryBoundaries(
  feature: i32,
  bins: Span<v128>,
  count: i32,
  start: v128,
  missingSide: MissingSide,
): void {
  const direction = columnAt(feature).direction;
  const sifts = count >= SIFTED_BINS && direction == 0 && !isBounded();
  const kept = sifts ? siftCells(bins, count, start, found.gain) : count;
  if (kept == 0 || !improves(scanCells(sifts ? siftedCells : bins, kept, start, 0, direction))) return;
  const last = sifts ? unsifted(bestCell()) : bestCell();
  let next = last + 1;
  while (next < count && rowsOf(bins[next]) == 0) next++;
  recordBoundary(feature, last + 1, next < count ? next + 1 : MISSING, missingSide);
  if (direction == 0) return;
  const left = i32x4.add(start, sumCells(bins, last + 1));
  found.middle = (f64(boundedStep(left)) + f64(boundedStep(i32x4.sub(totals.cell, left)))) / 2;
}

/** One boundary, drawn among those that leave enough rows on both sides. */
function tryRandomBin(feature: i32, cells: Span<v128>, codeCount: i32): void {
  let lowest = 0;
  for (let rows = 0; rows < minLeafRows && lowest < codeCount - 1;) rows += rowsOf(cells[++lowest]);
  let highest = codeCount;
  for (let rows = 0; rows < minLeafRows && highest > 1;) rows += rowsOf(cells[--highest]);
  const cut = lowest < highest ? lowest + randomBelow(highest - lowest) : codeCount - 1;
  const below = sumCells(cells.from(1), cut);
  orderedCells[0] = below;
  orderedCells[1] = i32x4.sub(i32x4.sub(totals.cell, below), cells[MISSING]);
  orderedCells[2] = orderedCells[3] = i32x4.splat(0);
  tryBins(feature, orderedCells, 2, cells[MISSING]);
  if (found.feature == feature && found.rightCode != MISSING) {
    found.leftCode = cut;
    found.rightCode = cut + 1;
  }
}

/** Orders the levels by their smoothed step, and sets apart some from either end. */
function tryLevels(feature: i32, cells: Span<v128>, codeCount: i32): void {
  const few = codeCount <= FEW_LEVELS + 1;
  const leastRows = few ? 1 : min(MIN_LEVEL_ROWS, minLeafRows);
  const smoothing = few ? 0 : totals.smoothing;
  let levels = 0;
  for (let code = 0; code < codeCount; code++) {
    orderedCodes[levels] = code;
    levels += i32(load<i32>(cells.address(code), 8) >= leastRows);
  }
  if (levels == 0) return;
  const mean = f32(f64(gradientOf(totals.cell)) / f64(max(hessianOf(totals.cell), 1)));
  let placedRows = 0;
  for (let i = 0; i < levels; i++) {
    const cell = cells[orderedCodes[i]];
    const hessian = f32(hessianOf(cell));
    const excess = (f32(gradientOf(cell)) - mean * hessian) / (hessian + f32(smoothing + 1));
    entries[i] = entry(keyOfNumber(excess) >> 16, orderedCodes[i]);
    placedRows += rowsOf(cell);
  }
  // Two digits of such noisy means order them well enough, in half the time.
  const order = sortEntries(levels, 0xffff);
  tryEnd(feature, cells, order, 1, levels, smoothing);
  const endsDiffer = levels > MAX_SET_LEVELS || placedRows < rowsOf(totals.cell);
  if (endsDiffer) tryEnd(feature, cells, order.from(levels - 1), -1, levels, smoothing);
}

/**
 * The gain, in units of dispersion, that chance alone brings when choosing among so many sets rather
 * than among a number's thresholds. Without this charge, a category of many levels wins every split.
 */
function choiceCost(chosen: i32, levels: i32): f64 {
  let ways = 1.0 / THRESHOLDS;
  for (let i = 0; i < chosen; i++) ways *= f64(levels - i) / f64(i + 1);
  return ways > 1 ? Math.log(ways) : 0;
}

function tryEnd(
  feature: i32,
  cells: Span<v128>,
  end: Span<u64>,
  step: i32,
  levels: i32,
  smoothing: f64,
): void {
  const count = min(levels, MAX_SET_LEVELS);
  const none = i32x4.splat(0);
  for (let i = 0; i < count; i++) orderedCells[i] = cells[i32(end[i * step])];
  orderedCells[count] = orderedCells[count + 1] = orderedCells[count + 2] = none;
  const gain = scanCells(orderedCells, count, none, smoothing, 0);
  if (!(gain > found.gain)) return;
  const boundary = bestCell() + 1;
  if (!improves(gain - totals.dispersion * choiceCost(boundary, levels))) return;
  const codeCount = columnAt(feature).codeCount;
  const isChosen = changetype<Span<u8>>(scores);
  for (let code = 0; code < codeCount; code += 16) v128.store(isChosen.address(code), none);
  for (let i = 0; i < boundary; i++) {
    orderedCodes[i] = i32(end[i * step]);
    isChosen[orderedCodes[i]] = 1;
  }
  let present = boundary;
  for (let code = 0; code < codeCount; code++) {
    orderedCodes[present] = code;
    present += i32(load<i32>(cells.address(code), 8) > 0) & (isChosen[code] ^ 1);
  }
  recordSet(
    feature,
    orderedCodes,
    present,
    boundary,
    2 * rowsOf(sumCells(orderedCells, boundary)) <= rowsOf(totals.cell),
  );
}
