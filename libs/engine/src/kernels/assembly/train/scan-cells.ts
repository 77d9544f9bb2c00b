import { Span, unbound } from './span';
import { minLeafRows } from './table';

/** A node's sums and limits, in the integer units of its histogram. */
@unmanaged
export class Totals {
  cell: v128;
  l2: f64;
  smoothing: f64;
  dispersion: f64;
  /** Bounds on the step, −gradient / (hessian + l2), that monotone constraints above the node set. */
  lowest: f32;
  highest: f32;
  minHessian: i32;
}

/** Of the node being searched. */
export let totals = unbound<Totals>();
/** [codes]. Scratch: the score of each boundary in the last scan. */
export let scores = unbound<Span<f32>>();

export const ROUNDING_MARGIN = 1.001;

let bestScore: f32 = 0;

// @inline
export function gradientOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 0);
}

// @inline
export function hessianOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 1);
}

// @inline
export function rowsOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 2);
}

/** Σ |gradient| */
// @inline
export function sizeOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 3);
}

/** Lane `lane` of four cells, as one vector. Calls on the same four share their first shuffles. */
// @inline
export function across(lane: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  const front = lane < 2 ? v128.shuffle<u32>(a, b, 0, 4, 1, 5) : v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  const back = lane < 2 ? v128.shuffle<u32>(c, d, 0, 4, 1, 5) : v128.shuffle<u32>(c, d, 2, 6, 3, 7);
  return lane & 1 ? v128.shuffle<u64>(front, back, 1, 3) : v128.shuffle<u64>(front, back, 0, 2);
}

// @inline
function boundedSteps(gradients: v128, hessians: v128): v128 {
  const steps = f32x4.neg(f32x4.div(gradients, hessians));
  return f32x4.pmin(f32x4.pmax(steps, f32x4.splat(totals.lowest)), f32x4.splat(totals.highest));
}

/** Twice the loss that the steps save. */
// @inline
function savings(steps: v128, gradients: v128, hessians: v128): v128 {
  return f32x4.neg(f32x4.mul(steps, f32x4.add(f32x4.add(gradients, gradients), f32x4.mul(hessians, steps))));
}

// @inline
export function boundedStep(cell: v128): f32 {
  const hessian = f32(f64(hessianOf(cell)) + totals.l2);
  return f32x4.extract_lane(boundedSteps(f32x4.splat(f32(gradientOf(cell))), f32x4.splat(hessian)), 0);
}

/** The node's gradient per unit of hessian, with the penalties of both sides. */
// @inline
export function meanStep(l2: f64): f32 {
  return f32(f64(gradientOf(totals.cell)) / (f64(hessianOf(totals.cell)) + 2 * l2));
}

/** Scores four boundaries at a time into `scores`, and returns the best. Forbidden ones score 0. */
// @inline
function scoreBoundaries(
  cells: Span<v128>,
  count: i32,
  start: v128,
  l2: f64,
  direction: i32,
  bounded: bool,
): f32 {
  const total = totals.cell;
  const allGradients = f32x4.splat(f32(gradientOf(total)));
  const allHessians = i32x4.splat(hessianOf(total));

  const mean = f32x4.splat(meanStep(l2));
  const penalty = f32x4.splat(f32(l2));
  // Row counts start so low that too few wrap around to the top, and one comparison checks both sides.
  const rowOffset = i32.MIN_VALUE - minLeafRows;
  const tooManyRows = i32x4.splat(rowOffset + max(rowsOf(total) - minLeafRows + 1, minLeafRows));
  const tooLittleHessian = i32x4.splat(totals.minHessian - 1);
  const output = scores;
  let best = f32x4.splat(0);
  let d = i32x4.add(start, i32x4(0, 0, rowOffset, 0));
  let i = 0;
  do {
    const four = cells.address(i);
    const a = i32x4.add(d, v128.load(four));
    const b = i32x4.add(a, v128.load(four, 16));
    const c = i32x4.add(b, v128.load(four, 32));
    d = i32x4.add(c, v128.load(four, 48));
    const gradients = f32x4.convert_i32x4_s(across(0, a, b, c, d));
    const hessians = across(1, a, b, c, d);
    const rowCounts = across(2, a, b, c, d);
    const otherHessians = i32x4.sub(allHessians, hessians);
    const left = f32x4.add(f32x4.convert_i32x4_s(hessians), penalty);
    const right = f32x4.add(f32x4.convert_i32x4_s(otherHessians), penalty);
    let allowed = v128.and(
      i32x4.gt_s(tooManyRows, rowCounts),
      i32x4.gt_s(i32x4.min_s(hessians, otherHessians), tooLittleHessian),
    );
    let score: v128;
    if (bounded) {
      const others = f32x4.sub(allGradients, gradients);
      const leftSteps = boundedSteps(gradients, left);
      const rightSteps = boundedSteps(others, right);
      const rises = f32x4.mul(f32x4.sub(rightSteps, leftSteps), f32x4.splat(f32(direction)));
      allowed = v128.and(allowed, v128.and(f32x4.ge(rises, f32x4.splat(0)), f32x4.ne(leftSteps, rightSteps)));
      score = f32x4.add(savings(leftSteps, gradients, left), savings(rightSteps, others, right));
    } else {
      // The usual gain, with the node's own step taken out first: one division, and no cancellation.
      const excess = f32x4.sub(gradients, f32x4.mul(left, mean));
      score = f32x4.div(f32x4.mul(excess, excess), f32x4.mul(left, right));
    }
    score = v128.and(score, allowed);
    v128.store(output.address(i), score);
    best = f32x4.pmax(best, score);
    i += 4;
  } while (i < count);
  best = f32x4.pmax(best, v128.shuffle<u32>(best, best, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(best, v128.shuffle<u32>(best, best, 1, 0, 3, 2)), 0);
}

/**
 * The gain of the best boundary after one of the cells, with `start` on the left of all; 0 if there
 * is none. `count` is above 0, and zero cells must follow up to a multiple of four.
 */
export function scanCells(cells: Span<v128>, count: i32, start: v128, extraL2: f64, direction: i32): f64 {
  const gradient = f64(gradientOf(totals.cell));
  const hessian = f64(hessianOf(totals.cell)) + totals.l2;
  const l2 = totals.l2 + extraL2;
  if (direction != 0 || isBounded()) {
    bestScore = scoreBoundaries(cells, count, start, l2, direction, true);
    const step = f64(boundedStep(totals.cell));
    return bestScore > 0 ? f64(bestScore) + step * (2 * gradient + hessian * step) : 0;
  }
  bestScore = scoreBoundaries(cells, count, start, l2, 0, false);
  return f64(bestScore) * (hessian + l2 + extraL2) - penaltyCost(extraL2);
}

/** What the node loses by a split that gains nothing, since each side is penalised anew. */
// @inline
function penaltyCost(extraL2: f64): f64 {
  const gradient = f64(gradientOf(totals.cell));
  const hessian = f64(hessianOf(totals.cell)) + totals.l2;
  const added = totals.l2 + 2 * extraL2;
  return (gradient * gradient * added) / (hessian * (hessian + added));
}

/** The score of a boundary that gains this much, where steps are not bounded. */
// @inline
export function scoreFor(gain: f64): f64 {
  return (gain + penaltyCost(0)) / (f64(hessianOf(totals.cell)) + 2 * totals.l2);
}

/**
 * No split of these cells gains more than setting each of them apart. Zero cells must follow as they
 * do in a histogram, where the first is MISSING's.
 */
export function mostGain(cells: Span<v128>, count: i32): f64 {
  if (isBounded()) return Infinity;
  const gradient = f64(gradientOf(totals.cell));
  const hessian = f64(hessianOf(totals.cell));
  const mean = f32x4.splat(f32(gradient / hessian));
  const none = i32x4.splat(0);
  let sums = spreads(mean, cells[0], none, none, none);
  for (let four = cells.address(1); four < cells.address(count); four += 64) {
    sums = f32x4.add(
      sums,
      spreads(mean, v128.load(four), v128.load(four, 16), v128.load(four, 32), v128.load(four, 48)),
    );
  }
  sums = f32x4.add(sums, v128.shuffle<u32>(sums, sums, 2, 3, 0, 1));
  const spread = f64(f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1));
  return ROUNDING_MARGIN * spread + (gradient * gradient * totals.l2) / (hessian * (hessian + totals.l2));
}

/** Each cell's hessian × the square of its step's distance from the mean. */
// @inline
function spreads(mean: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  const hessians = f32x4.convert_i32x4_s(across(1, a, b, c, d));
  const excess = f32x4.sub(f32x4.convert_i32x4_s(across(0, a, b, c, d)), f32x4.mul(hessians, mean));
  return f32x4.div(f32x4.mul(excess, excess), f32x4.pmax(hessians, f32x4.splat(1)));
}

// @inline
export function isBounded(): bool {
  return totals.lowest > -Infinity || totals.highest < Infinity;
}

/** The last cell on the left of the last scan's best boundary. */
export function bestCell(): i32 {
  const wanted = f32x4.splat(bestScore);
  let first = 0;
  while (!v128.any_true(f32x4.eq(v128.load(scores.address(first)), wanted))) first += 4;
  return first + ctz(i32x4.bitmask(f32x4.eq(v128.load(scores.address(first)), wanted)));
}

// @inline
export function useTotals(ofNode: Totals): void {
  totals = ofNode;
}
