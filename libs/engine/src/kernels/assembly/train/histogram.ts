import { Panel, panels, recordBytes } from './panel';
import { Span, sumFour, unbound } from './span';
import { columnAt, rows } from './table';
import { ROUNDER } from './vector-math';

// A histogram is an array of cells, each four integers: (gradient, hessian, rows, |gradient|).
// Integer sums are exact, so siblings subtract and threads may add in any order.
// Hot loops test at the end: V8 hoists constants only out of a body that is sure to run.

/** [rows], as (gradient, hessian), both times the row's weight. */
export let gradients = unbound<Span<u64>>();
/** [CHUNK_ROWS] and [CHUNK_ROWS × 2]. This thread's own scratch. */
export let chunkCells = unbound<Span<v128>>();
export let chunkPlaces = unbound<Span<v128>>();

/** The records of this many rows stay in the cache while one panel after another reads them. */
const CHUNK_ROWS = 256;

/**
 * Makes the cells of panels [first, last) from rows[start, end), which is not empty. With `takesAway`,
 * takes those rows out of the cells instead.
 */
export function fillHistogram(
  histogram: Span<v128>,
  first: i32,
  last: i32,
  start: i32,
  end: i32,
  scales: Span<f32>,
  takesAway: bool,
): void {
  const zero = i32x4.splat(0);
  const laneScales = f32x4(scales[0], scales[1], 0, scales[0]);
  const negation = i32x4.splat(-i32(takesAway));
  let total = zero;
  for (let from = start; from < end; from += CHUNK_ROWS) {
    const chunk = rows.from(from);
    const count = min(CHUNK_ROWS, end - from);
    for (let index = first; index < last; index++) {
      const panel = panels.at(index);
      if (from == start && !takesAway)
        clearCells(histogram.from(panel.firstCell), panel.at(1).firstCell - panel.firstCell);
      if (index == first)
        total = i32x4.add(total, readChunk(panel, chunk, count, laneScales, negation, true));
      else if (!panel.isSparse) readChunk(panel, chunk, count, laneScales, negation, false);
      if (panel.isSparse) addListed(histogram.address(panel.firstCell), panel, chunk, count);
      else addChunk(histogram.address(panel.firstCell), panel.width, count);
    }
  }
  for (let index = first; index < last; index++) {
    const panel = panels.at(index);
    histogram[panel.firstCell] = i32x4.add(histogram[panel.firstCell], total);
    if (panel.isSparse) fillCommonCells(histogram, panel);
  }
}

function addListed(cells: usize, panel: Panel, chunk: Span<u32>, count: i32): void {
  const rowStarts = panel.rowStarts;
  const places = panel.places;
  for (let i = 0; i < count; i++) {
    const amount = chunkCells[i];
    const end = rowStarts[chunk[i] + 1];
    for (let at = rowStarts[chunk[i]]; at < end; at++) addToCell(cells, places[at], amount);
  }
}

/** A feature's commonest code has what its other codes leave of the total. */
function fillCommonCells(histogram: Span<v128>, panel: Panel): void {
  const total = histogram[panel.firstCell];
  for (let i = 0; i < panel.width; i++) {
    const column = columnAt(panel.features[i]);
    const cells = histogram.from(column.firstCell);
    cells[column.commonCode] = i32x4.add(
      cells[column.commonCode],
      i32x4.sub(total, sumCells(cells, column.codeCount)),
    );
  }
}

// @inline
export function sumCells(cells: Span<v128>, count: i32): v128 {
  let sum = i32x4.splat(0);
  let i = 0;
  for (; i + 4 <= count; i += 4) sum = i32x4.add(sum, sumFour(cells.address(i)));
  for (; i < count; i++) sum = i32x4.add(sum, cells[i]);
  return sum;
}

/** `count` is a multiple of four. */
// @inline
function clearCells(cells: Span<v128>, count: i32): void {
  const zero = i32x4.splat(0);
  let at = cells.address(0);
  do {
    v128.store(at, zero);
    v128.store(at, zero, 16);
    v128.store(at, zero, 32);
    v128.store(at, zero, 48);
    at += 64;
  } while (at < cells.address(count));
}

/**
 * Fills `chunkPlaces` with each row's 16 cells, and `chunkCells` with what the row adds to them.
 * Apart from the adding, this loop has many rows' cache misses in flight at once; within it, each
 * would hold up every later addition. Returns the sum of the amounts.
 */
// @inline
function readChunk(
  panel: Panel,
  chunk: Span<u32>,
  count: i32,
  scales: v128,
  negation: v128,
  withAmounts: bool,
): v128 {
  const frontPicks = panel.frontPicks;
  const backPicks = panel.backPicks;
  const frontStarts = panel.frontStarts;
  const backStarts = panel.backStarts;
  const window = panel.window;
  const stride = recordBytes;
  const source = gradients;
  const signs = i32x4(-1, -1, -1, i32.MAX_VALUE);
  const rounder = f32x4.splat(ROUNDER);
  // Each row counts once, and keeps some hessian however much heavier another is.
  const floors = f32x4(-Infinity, 1, 1, 0);
  let total = i32x4.splat(0);
  let places = chunkPlaces.address(0);
  let amounts = chunkCells.address(0);
  let i = 0;
  do {
    const row = chunk[i];
    const bytes = v128.load(window + usize(row) * stride);
    if (withAmounts) {
      const pair = v128.load64_zero(source.address(row));
      const lanes = v128.and(v128.shuffle<u32>(pair, pair, 0, 1, 2, 0), signs);
      const rounded = f32x4.add(f32x4.pmax(f32x4.mul(lanes, scales), floors), rounder);
      const amount = i32x4.sub(v128.xor(rounded, negation), v128.xor(rounder, negation));
      v128.store(amounts, amount);
      total = i32x4.add(total, amount);
      amounts += 16;
    }
    const front = i16x8.add(i8x16.swizzle(bytes, frontPicks), frontStarts);
    const back = i16x8.add(i8x16.swizzle(bytes, backPicks), backStarts);
    v128.store(places, i16x8.add(front, front));
    v128.store(places, i16x8.add(back, back), 16);
    places += 32;
  } while (++i < count);
  return total;
}

// @inline
function addToCell(cells: usize, place: u32, amount: v128): void {
  const address = cells + (usize(place) << 3);
  v128.store(address, i32x4.add(v128.load(address), amount));
}

/** Adds to as many of four places as `count` says. */
// @inline
function addToFour(cells: usize, places: u64, count: i32, amount: v128): void {
  addToCell(cells, u32(places) & 0xffff, amount);
  if (count > 1) addToCell(cells, u32(places) >> 16, amount);
  if (count > 2) addToCell(cells, u32(places >> 32) & 0xffff, amount);
  if (count > 3) addToCell(cells, u32(places >> 48), amount);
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
  if (width <= 4) addRowsFrom(1, cells, width, count);
  else if (width <= 8) addRowsFrom(5, cells, width, count);
  else if (width <= 12) addRowsFrom(9, cells, width, count);
  else addRowsFrom(13, cells, width, count);
}

// @inline
function addRowsFrom(narrowest: i32, cells: usize, width: i32, count: i32): void {
  if (width == narrowest) addRows(cells, narrowest, count);
  else if (width == narrowest + 1) addRows(cells, narrowest + 1, count);
  else if (width == narrowest + 2) addRows(cells, narrowest + 2, count);
  else addRows(cells, narrowest + 3, count);
}

/** Adds (sign 1) or subtracts (sign -1) the cells of panels [first, last) of `other`. */
export function combineHistograms(
  histogram: Span<v128>,
  other: Span<v128>,
  first: i32,
  last: i32,
  sign: i32,
): void {
  if (sign > 0) combine(histogram, other, first, last, true);
  else combine(histogram, other, first, last, false);
}

// @inline
function combine(histogram: Span<v128>, other: Span<v128>, first: i32, last: i32, adds: bool): void {
  const end = histogram.address(panels.at(last).firstCell);
  let target = histogram.address(panels.at(first).firstCell);
  let source = other.address(panels.at(first).firstCell);
  do {
    v128.store(target, joined(v128.load(target), v128.load(source), adds));
    v128.store(target, joined(v128.load(target, 16), v128.load(source, 16), adds), 16);
    v128.store(target, joined(v128.load(target, 32), v128.load(source, 32), adds), 32);
    v128.store(target, joined(v128.load(target, 48), v128.load(source, 48), adds), 48);
    source += 64;
    target += 64;
  } while (target < end);
}

// @inline
function joined(cell: v128, other: v128, adds: bool): v128 {
  return adds ? i32x4.add(cell, other) : i32x4.sub(cell, other);
}
