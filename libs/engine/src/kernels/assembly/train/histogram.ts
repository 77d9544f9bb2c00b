import { Span, unbound } from './span';
import { columnAt, rows } from './table';
import { ROUNDER } from './vector-math';

// A histogram is an array of cells, each four integers: (gradient, hessian, rows, |gradient|).
// Integer sums are exact, so siblings subtract and threads may add in any order.
// Hot loops test at the end: V8 hoists constants only out of a body that is sure to run.

/** Up to 16 features whose codes lie within 16 bytes of a record. Written by learn/boosting/cell-layout.ts. */
@unmanaged
export class Panel {
  /** Byte shuffles that widen the codes of the first eight features, and of the rest, to 16 bits. */
  frontPicks: v128;
  backPicks: v128;
  /** Where each feature's cells start, counted from `firstCell`. */
  frontStarts: v128;
  backStarts: v128;
  /** The address of these 16 bytes in the first record. */
  window: usize;
  width: i32;
  /** [width] */
  features: Span<i32>;
  /** A spare cell, for the lane that makes an odd width even. The features' cells follow. */
  firstCell: i32;

  @inline
  at(index: i32): Panel {
    return changetype<Panel>(changetype<usize>(this) + usize(index) * offsetof<Panel>());
  }
}

/** [panels + 1]. The last only marks where the cells end. */
export let panels = unbound<Panel>();
/** A record holds all the codes of one training row. */
export let recordBytes: usize = 0;
/** [rows], as (gradient, hessian), both times the row's weight. */
export let gradients = unbound<Span<u64>>();
/** [CHUNK_ROWS] and [CHUNK_ROWS × 2]. This thread's own scratch. */
export let chunkCells = unbound<Span<v128>>();
export let chunkPlaces = unbound<Span<v128>>();

/** The records of this many rows stay in the cache while one panel after another reads them. */
const CHUNK_ROWS = 256;

/** Copies a feature's codes for rows [start, end) into their records, the first of which has it at `place`. */
export function fillRecords(feature: i32, place: usize, start: i32, end: i32): void {
  const codes = columnAt(feature).codes;
  const stride = recordBytes;
  place += usize(start) * stride;
  if (columnAt(feature).codeBytes == 1) {
    for (let row = start; row < end; row++, place += stride) store<u8>(place, load<u8>(codes + row));
  } else {
    for (let row = start; row < end; row++, place += stride) store<u16>(place, load<u16>(codes + 2 * row));
  }
}

/** Makes the cells of panels [first, last) from rows[start, end), which is not empty. */
export function fillHistogram(
  histogram: Span<v128>,
  first: i32,
  last: i32,
  start: i32,
  end: i32,
  scales: Span<f32>,
): void {
  const zero = i32x4.splat(0);
  for (let from = start; from < end; from += CHUNK_ROWS) {
    const chunk = rows.from(from);
    const count = min(CHUNK_ROWS, end - from);
    roundGradients(chunk, count, scales[0], scales[1]);
    for (let index = first; index < last; index++) {
      const panel = panels.at(index);
      if (from == start)
        for (let i = panel.firstCell, stop = panel.at(1).firstCell; i < stop; i++) histogram[i] = zero;
      findPlaces(panel, chunk, count);
      addChunk(histogram.address(panel.firstCell), panel.width, count);
    }
  }
}

/** Fills `chunkCells` with what each row adds to a cell. */
function roundGradients(chunk: Span<u32>, count: i32, gradientScale: f32, hessianScale: f32): void {
  const source = gradients;
  const amounts = chunkCells;
  const scales = f32x4(gradientScale, hessianScale, 0, gradientScale);
  const signs = i32x4(-1, -1, -1, i32.MAX_VALUE);
  const rounder = f32x4.splat(ROUNDER);
  const rounderAndOneRow = f32x4(ROUNDER, ROUNDER, ROUNDER + 1, ROUNDER);
  let i = 0;
  do {
    const pair = v128.load64_zero(source.address(chunk[i]));
    const lanes = v128.and(v128.shuffle<u32>(pair, pair, 0, 1, 2, 0), signs);
    amounts[i] = i32x4.sub(f32x4.add(f32x4.mul(lanes, scales), rounderAndOneRow), rounder);
  } while (++i < count);
}

/**
 * Fills `chunkPlaces` with each row's 16 cells. A place is twice a cell's index, since an address
 * multiplies by 8 for free but not by 16. Apart from the adding, this loop has many rows' cache misses
 * in flight at once; within it, each would hold up every later addition.
 */
function findPlaces(panel: Panel, chunk: Span<u32>, count: i32): void {
  const frontPicks = panel.frontPicks;
  const backPicks = panel.backPicks;
  const frontStarts = panel.frontStarts;
  const backStarts = panel.backStarts;
  const window = panel.window;
  const stride = recordBytes;
  let places = chunkPlaces.address(0);
  let i = 0;
  do {
    const bytes = v128.load(window + usize(chunk[i]) * stride);
    const front = i16x8.add(i8x16.swizzle(bytes, frontPicks), frontStarts);
    const back = i16x8.add(i8x16.swizzle(bytes, backPicks), backStarts);
    v128.store(places, i16x8.add(front, front));
    v128.store(places, i16x8.add(back, back), 16);
    places += 32;
  } while (++i < count);
}

// @inline
function addToCell(cells: usize, place: u32, amount: v128): void {
  const address = cells + (usize(place) << 3);
  v128.store(address, i32x4.add(v128.load(address), amount));
}

/** Adds to as many of four places as `count` says, rounded up to an even number. */
// @inline
function addToFour(cells: usize, places: u64, count: i32, amount: v128): void {
  addToCell(cells, u32(places) & 0xffff, amount);
  addToCell(cells, u32(places) >> 16, amount);
  if (count <= 2) return;
  addToCell(cells, u32(places >> 32) & 0xffff, amount);
  addToCell(cells, u32(places >> 48), amount);
}

// @inline
function addRows(cells: usize, width: i32, count: i32): void {
  let places = chunkPlaces.address(0);
  let amounts = chunkCells.address(0);
  const end = chunkCells.address(count);
  do {
    const amount = v128.load(amounts);
    addToFour(cells, load<u64>(places), width, amount);
    if (width > 4) addToFour(cells, load<u64>(places, 8), width - 4, amount);
    if (width > 8) addToFour(cells, load<u64>(places, 16), width - 8, amount);
    if (width > 12) addToFour(cells, load<u64>(places, 24), width - 12, amount);
    places += 32;
    amounts += 16;
  } while (amounts < end);
}

/** Each width is compiled into a loop of its own, without a branch in it. */
function addChunk(cells: usize, width: i32, count: i32): void {
  if (width <= 2) addRows(cells, 2, count);
  else if (width <= 4) addRows(cells, 4, count);
  else if (width <= 6) addRows(cells, 6, count);
  else if (width <= 8) addRows(cells, 8, count);
  else if (width <= 10) addRows(cells, 10, count);
  else if (width <= 12) addRows(cells, 12, count);
  else if (width <= 14) addRows(cells, 14, count);
  else addRows(cells, 16, count);
}

/** Adds (sign 1) or subtracts (sign -1) the cells of panels [first, last) of `other`. */
export function combineHistograms(
  histogram: Span<v128>,
  other: Span<v128>,
  first: i32,
  last: i32,
  sign: i32,
): void {
  const end = panels.at(last).firstCell;
  let i = panels.at(first).firstCell;
  if (sign > 0) for (; i < end; i++) histogram[i] = i32x4.add(histogram[i], other[i]);
  else for (; i < end; i++) histogram[i] = i32x4.sub(histogram[i], other[i]);
}

// @inline
export function sumCells(cells: Span<v128>, count: i32): v128 {
  let sum = i32x4.splat(0);
  for (let i = 0; i < count; i++) sum = i32x4.add(sum, cells[i]);
  return sum;
}

/** Every feature's cells add up to the node's total. */
// @inline
export function totalCell(histogram: Span<v128>, panel: Panel): v128 {
  const column = columnAt(panel.features[0]);
  return sumCells(histogram.from(column.firstCell), column.codeCount);
}
