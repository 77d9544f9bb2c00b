import {
  across,
  gradientOf,
  hessianOf,
  meanStep,
  ROUNDING_MARGIN,
  rowsOf,
  scoreFor,
  sizeOf,
  totals,
} from './scan-cells';
import { copyFour, Span, sumFour, unbound } from './span';
import { minLeafRows } from './table';

// Most boundaries of most features are far from the node's best. Within a block of cells the gradient
// cannot swing further than their |gradient| adds up to, which bounds the gain of all its boundaries.

/** [codes + BLOCK]. Scratch: the cells of the blocks that are worth scoring. */
export let siftedCells = unbound<Span<v128>>();
/** [blocks]. Scratch: the first cell of each of those. */
export let siftedStarts = unbound<Span<i32>>();
/** [blocks + 1]. Scratch: the sum of all that lies before each block. */
export let blockSums = unbound<Span<v128>>();

/** A number has at most 255 bins, so 32 bits cover its blocks. */
const BLOCK = 8;
/** Of the node's whole swing: more than floats can lose of it. */
const SWING_MARGIN: f32 = 1e-5;

// @inline
function sumBlocks(cells: Span<v128>, blocks: i32, start: v128): void {
  const end = cells.address(BLOCK * blocks);
  let at = cells.address(0);
  let sums = blockSums.address(0);
  v128.store(sums, start);
  do {
    start = i32x4.add(start, i32x4.add(sumFour(at), sumFour(at + 64)));
    v128.store(sums, start, 16);
    start = i32x4.add(start, i32x4.add(sumFour(at + 128), sumFour(at + 192)));
    v128.store(sums, start, 32);
    sums += 32;
    at += 256;
  } while (at < end);
}

/** The last of `previous`, then the first three of `ends`: the same measure at four blocks' starts. */
// @inline
function starts(previous: v128, ends: v128): v128 {
  return v128.shuffle<u32>(previous, ends, 3, 4, 5, 6);
}

/** A bit for each of the blocks, which come in fours, that may hold a score above `least`. */
function promisingBlocks(blocks: i32, least: f32): u32 {
  const total = totals.cell;
  const step = meanStep(totals.l2);
  const l2 = f32(totals.l2);
  const wholeSwing = f32(sizeOf(total)) + abs(step) * (f32(hessianOf(total)) + l2);
  const margin = f32x4.splat(SWING_MARGIN * wholeSwing);
  const mean = f32x4.splat(step);
  const slope = f32x4.splat(abs(step));
  const penalty = f32x4.splat(l2);
  const allHessians = i32x4.splat(hessianOf(total));
  const limit = f32x4.splat(4 * least);
  const tooFewRows = i32x4.splat(minLeafRows - 1);
  const tooManyRows = i32x4.splat(rowsOf(total) - minLeafRows + 1);

  const before = blockSums[0];
  const leftBefore = f32(hessianOf(before)) + l2;
  let lastExcess = f32x4.splat(f32(gradientOf(before)) - leftBefore * step);
  let lastSwing = f32x4.splat(f32(sizeOf(before)) + leftBefore * abs(step));
  let lastDivisor = f32x4.splat(leftBefore * (f32(hessianOf(total) - hessianOf(before)) + l2));
  let lastRows = i32x4.splat(rowsOf(before));
  let promising: u32 = 0;
  let sums = blockSums.address(1);
  let bit = 0;
  do {
    const a = v128.load(sums);
    const b = v128.load(sums, 16);
    const c = v128.load(sums, 32);
    const d = v128.load(sums, 48);
    const hessians = across(1, a, b, c, d);
    const rowCounts = across(2, a, b, c, d);
    const left = f32x4.add(f32x4.convert_i32x4_s(hessians), penalty);
    const divisor = f32x4.mul(
      left,
      f32x4.add(f32x4.convert_i32x4_s(i32x4.sub(allHessians, hessians)), penalty),
    );
    const excess = f32x4.sub(f32x4.convert_i32x4_s(across(0, a, b, c, d)), f32x4.mul(left, mean));
    const swing = f32x4.add(f32x4.convert_i32x4_s(across(3, a, b, c, d)), f32x4.mul(left, slope));
    // Twice the excess midway between the block's ends, plus twice the most that it can stray from there.
    const reach = f32x4.add(
      f32x4.abs(f32x4.add(starts(lastExcess, excess), excess)),
      f32x4.add(f32x4.sub(swing, starts(lastSwing, swing)), margin),
    );
    // The divisor is least at one of the ends.
    const needed = f32x4.mul(f32x4.pmin(starts(lastDivisor, divisor), divisor), limit);
    const isAllowed = v128.and(
      i32x4.gt_s(rowCounts, tooFewRows),
      i32x4.gt_s(tooManyRows, starts(lastRows, rowCounts)),
    );
    promising |= i32x4.bitmask(v128.andnot(isAllowed, f32x4.lt(f32x4.mul(reach, reach), needed))) << bit;
    lastExcess = excess;
    lastSwing = swing;
    lastDivisor = divisor;
    lastRows = rowCounts;
    sums += 64;
    bit += 4;
  } while (bit < blocks);
  return promising;
}

/** Appends a block to `siftedCells`. Its first cell also takes those skipped since `previous`. */
// @inline
function keepBlock(cells: Span<v128>, block: i32, previous: i32, kept: i32): void {
  const from = cells.address(BLOCK * block);
  const to = siftedCells.address(BLOCK * kept);
  copyFour(from, to);
  copyFour(from + 64, to + 64);
  v128.store(to, i32x4.add(v128.load(from), i32x4.sub(blockSums[block], blockSums[previous + 1])));
  siftedStarts[kept] = BLOCK * block;
}

/**
 * Fills `siftedCells` so that a scan of them finds the same best boundary as one of `cells`, if it
 * gains more than `gain`. Returns their count. Not for bounded steps.
 */
export function siftCells(cells: Span<v128>, count: i32, start: v128, gain: f64): i32 {
  const least = f32(scoreFor(gain) / ROUNDING_MARGIN);
  const blocks = ((count + 3) >> 5) << 2;
  let kept = 0;
  let previous = -1;
  sumBlocks(cells, blocks, start);
  for (let bits = promisingBlocks(blocks, least); bits != 0; bits &= bits - 1) {
    keepBlock(cells, ctz(bits), previous, kept++);
    previous = ctz(bits);
  }
  // Too few cells are left over to be worth a bound.
  const rest = max(count - BLOCK * blocks, 0);
  const target = siftedCells.from(BLOCK * kept);
  for (let i = 0; i < rest; i += 4) {
    copyFour(cells.address(BLOCK * blocks + i), target.address(i));
    siftedStarts[kept + i / BLOCK] = BLOCK * (blocks + i / BLOCK);
  }
  target[0] = i32x4.add(target[0], i32x4.sub(blockSums[blocks], blockSums[previous + 1]));
  return BLOCK * kept + rest;
}

/** Where one of the sifted cells came from. */
// @inline
export function unsifted(cell: i32): i32 {
  return siftedStarts[cell / BLOCK] + (cell % BLOCK);
}
