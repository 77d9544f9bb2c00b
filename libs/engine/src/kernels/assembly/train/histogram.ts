import { Span, unbound } from './span';
import { columnAt, rows } from './table';
import { ROUNDER } from './vector-math';

// A histogram is an array of cells, each four integers: (gradient, hessian, rows, |gradient|).
// Integer sums are exact, so siblings subtract and threads may add in any order.

/** Some features' cells for every row, row by row. Written by learn/cell-layout.ts. */
@unmanaged
export class Block {
  /** [rows × stride]. Each is 2 × its cell's place in the block, which an address scales for free. */
  places: Span<u16>;
  /** A multiple of 8. */
  stride: i32;
  /** [width] */
  features: Span<i32>;
  width: i32;
  /** The first holds the node's totals. */
  firstCell: i32;
  cellCount: i32;
}

/** [rows], as (gradient, hessian), both times the row's weight. */
export let gradients = unbound<Span<u64>>();
/** [CHUNK_ROWS] each. This thread's own scratch. */
export let chunkCells = unbound<Span<v128>>();
export let chunkPlaces = unbound<Span<usize>>();

const CHUNK_ROWS = 128;

// @inline
function eightCodes(block: Block, position: i32, row: i32): v128 {
  if (position >= block.width) return i32x4.splat(0);
  const column = columnAt(block.features[position]);
  const codes =
    column.codeBytes == 1 ? v128.load8x8_u(column.codes + row) : v128.load(column.codes + 2 * row);
  return i16x8.shl(i16x8.add(codes, i16x8.splat(i16(column.firstCell - block.firstCell))), 1);
}

/** Fills the block's places for rows [start, end) from its columns, by transposing squares of eight. */
export function layOutBlock(block: Block, start: i32, end: i32): void {
  const strideBytes = usize(2 * block.stride);
  for (let row = start; row < end; row += 8) {
    for (let position = 0; position < block.width; position += 8) {
      const a = eightCodes(block, position, row);
      const b = eightCodes(block, position + 1, row);
      const c = eightCodes(block, position + 2, row);
      const d = eightCodes(block, position + 3, row);
      const e = eightCodes(block, position + 4, row);
      const f = eightCodes(block, position + 5, row);
      const g = eightCodes(block, position + 6, row);
      const h = eightCodes(block, position + 7, row);
      const target = block.places.address(position) + usize(row) * strideBytes;
      storeFourRows(target, strideBytes, zipLow(a, b), zipLow(c, d), zipLow(e, f), zipLow(g, h));
      storeFourRows(
        target + 4 * strideBytes,
        strideBytes,
        zipHigh(a, b),
        zipHigh(c, d),
        zipHigh(e, f),
        zipHigh(g, h),
      );
    }
  }
}

// @inline
function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

// @inline
function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

/** Lane `lane` of four vectors, as one vector. Calls on the same four share their first shuffles. */
// @inline
export function across(lane: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  const front = lane < 2 ? v128.shuffle<u32>(a, b, 0, 4, 1, 5) : v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  const back = lane < 2 ? v128.shuffle<u32>(c, d, 0, 4, 1, 5) : v128.shuffle<u32>(c, d, 2, 6, 3, 7);
  return lane & 1 ? v128.shuffle<u64>(front, back, 1, 3) : v128.shuffle<u64>(front, back, 0, 2);
}

// @inline
function storeFourRows(target: usize, strideBytes: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(target, across(0, a, b, c, d));
  v128.store(target + strideBytes, across(1, a, b, c, d));
  v128.store(target + 2 * strideBytes, across(2, a, b, c, d));
  v128.store(target + 3 * strideBytes, across(3, a, b, c, d));
}

// @inline
function addToCell(cells: usize, place: usize, amount: v128): void {
  const address = cells + (place << 3);
  v128.store(address, i32x4.add(v128.load(address), amount));
}

// @inline
function addToFour(cells: usize, places: usize, amount: v128): void {
  addToCell(cells, load<u16>(places), amount);
  addToCell(cells, load<u16>(places, 2), amount);
  addToCell(cells, load<u16>(places, 4), amount);
  addToCell(cells, load<u16>(places, 6), amount);
}

/** Keeps the loads that fetch rows early from being optimised away. */
export let fetched: i32 = 0;

/** Makes the block's part of a histogram from rows[start, end). */
export function fillHistogram(
  histogram: Span<v128>,
  block: Block,
  start: i32,
  end: i32,
  gradientScale: f32,
  hessianScale: f32,
): void {
  const cells = histogram.from(block.firstCell);
  const zero = i32x4.splat(0);
  for (let i = 0, count = block.cellCount; i < count; i++) cells[i] = zero;
  const scales = f32x4(gradientScale, hessianScale, 0, gradientScale);
  let total = zero;
  for (let first = start; first < end; first += CHUNK_ROWS) {
    const count = min(CHUNK_ROWS, end - first);
    total = i32x4.add(total, gatherChunk(block, rows.from(first), count, scales));
    addChunk(changetype<usize>(cells), block.width, count);
  }
  cells[0] = total;
}

/** A loop this short has many rows' cache misses in flight at once. Returns the chunk's total. */
function gatherChunk(block: Block, chunk: Span<u32>, count: i32, scales: v128): v128 {
  const places = changetype<usize>(block.places);
  const strideBytes = usize(2 * block.stride);
  const source = gradients;
  const amounts = chunkCells;
  const addresses = chunkPlaces;
  const signs = i32x4(-1, -1, -1, i32.MAX_VALUE);
  const rounder = f32x4.splat(ROUNDER);
  const rounderAndOneRow = f32x4(ROUNDER, ROUNDER, ROUNDER + 1, ROUNDER);
  let total = i32x4.splat(0);
  let touched = 0;
  for (let i = 0; i < count; i++) {
    const row = chunk[i];
    const pair = v128.load64_zero(source.address(row));
    const lanes = v128.and(v128.shuffle<u32>(pair, pair, 0, 1, 2, 0), signs);
    const amount = i32x4.sub(f32x4.add(f32x4.mul(lanes, scales), rounderAndOneRow), rounder);
    const address = places + usize(row) * strideBytes;
    amounts[i] = amount;
    addresses[i] = address;
    touched |= load<u16>(address);
    total = i32x4.add(total, amount);
  }
  fetched = touched;
  return total;
}

function addChunk(cells: usize, width: i32, count: i32): void {
  const amounts = chunkCells;
  const addresses = chunkPlaces;
  for (let i = 0; i < count; i++) {
    const amount = amounts[i];
    let places = addresses[i];
    for (const end = places + 2 * (width & ~7); places < end; places += 16) {
      addToFour(cells, places, amount);
      addToFour(cells, places + 8, amount);
    }
    if (width & 4) {
      addToFour(cells, places, amount);
      places += 8;
    }
    if (width & 2) {
      addToCell(cells, load<u16>(places), amount);
      addToCell(cells, load<u16>(places, 2), amount);
      places += 4;
    }
    if (width & 1) addToCell(cells, load<u16>(places), amount);
  }
}

/** Adds (sign 1) or subtracts (sign -1) the block's part of `other`. */
export function combineHistograms(histogram: Span<v128>, other: Span<v128>, block: Block, sign: i32): void {
  const target = histogram.from(block.firstCell);
  const source = other.from(block.firstCell);
  const count = block.cellCount;
  if (sign > 0) for (let i = 0; i < count; i++) target[i] = i32x4.add(target[i], source[i]);
  else for (let i = 0; i < count; i++) target[i] = i32x4.sub(target[i], source[i]);
}

/** How finely the histogram holds its rows' gradients or hessians, whichever is coarser. */
export function unitsPerRow(histogram: Span<v128>): i32 {
  const total = histogram[0];
  return min(i32x4.extract_lane(total, 1), i32x4.extract_lane(total, 3)) / i32x4.extract_lane(total, 2);
}
