import { copyFour, Span, unbound } from './span';
import { columnAt, rows } from './table';

/** [rows]. Holds the rows that go right, at the same place as their node. */
export let spareRows = unbound<Span<u32>>();
/** [codes]. 1 for each category that goes right. */
export let goesRight = unbound<Span<u8>>();

/** For each of the 16 ways in which four rows may go right, byte shuffles that pack the left and the right ones. */
const PACKINGS = memory.data(16 * 32, 16);
for (let right = 0; right < 16; right++) {
  for (let side = 0; side < 2; side++) {
    let packed = PACKINGS + 32 * right + 16 * side;
    for (let lane = 0; lane < 4; lane++) {
      if (((right >> lane) & 1) != side) continue;
      store<u32>(packed, 0x03020100 + 0x04040404 * lane);
      packed += 4;
    }
  }
}

/** 1 if the row goes right: by `table` if there is one, and else by lying outside [low, high]. */
// @inline
function sideOf<Code>(codes: Span<Code>, row: u32, low: i32, high: i32, table: usize, byTable: bool): u32 {
  const code = i32(codes[row]);
  return byTable ? load<u8>(table + code) : u32(u32(code - low) > u32(high - low));
}

/** A bit for each of the four rows listed at `four` that `table` sends right. */
// @inline
function listedSides<Code>(codes: Span<Code>, four: usize, table: usize): usize {
  const front =
    sideOf(codes, load<u32>(four), 0, 0, table, true) +
    2 * sideOf(codes, load<u32>(four, 4), 0, 0, table, true);
  const back =
    sideOf(codes, load<u32>(four, 8), 0, 0, table, true) +
    2 * sideOf(codes, load<u32>(four, 12), 0, 0, table, true);
  return front + 4 * back;
}

/** A bit for each of the four rows listed at `four` whose code lies outside the range. */
// @inline
function outlyingSides<Code>(codes: Span<Code>, four: usize, lows: v128, highs: v128): usize {
  let lanes = v128.load_lane<Code>(codes.address(load<u32>(four)), i32x4.splat(0), 0);
  lanes = v128.load_lane<Code>(codes.address(load<u32>(four, 4)), lanes, u8(4 / sizeof<Code>()));
  lanes = v128.load_lane<Code>(codes.address(load<u32>(four, 8)), lanes, u8(8 / sizeof<Code>()));
  lanes = v128.load_lane<Code>(codes.address(load<u32>(four, 12)), lanes, u8(12 / sizeof<Code>()));
  return i32x4.bitmask(v128.or(i32x4.gt_s(lows, lanes), i32x4.gt_s(lanes, highs)));
}

/** Four rows at a time and without branches, since the side is unpredictable. Both sides keep their order. */
// @inline
function divide<Code>(
  codes: Span<Code>,
  start: i32,
  end: i32,
  low: i32,
  high: i32,
  table: usize,
  byTable: bool,
): i32 {
  const last = rows.address(end);
  let next = rows.address(start);
  let left = next;
  let right = spareRows.address(start);
  if (end - start >= 4) {
    const lows = i32x4.splat(low);
    const highs = i32x4.splat(high);
    const lastFour = last - 16;
    do {
      const four = v128.load(next);
      const sides = byTable ? listedSides(codes, next, table) : outlyingSides(codes, next, lows, highs);
      v128.store(left, i8x16.swizzle(four, v128.load(sides << 5, PACKINGS)));
      v128.store(right, i8x16.swizzle(four, v128.load(sides << 5, PACKINGS + 16)));
      const rightBytes = popcnt(sides) << 2;
      left += 16 - rightBytes;
      right += rightBytes;
      next += 16;
    } while (next <= lastFour);
  }
  for (; next < last; next += 4) {
    const row = load<u32>(next);
    const rightBytes = usize(sideOf(codes, row, low, high, table, byTable)) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += 4 - rightBytes;
    right += rightBytes;
  }
  return start + i32((left - rows.address(start)) >> 2);
}

// @inline
function divideColumn<Code>(codes: usize, start: i32, end: i32, low: i32, high: i32, table: usize): i32 {
  const typed = changetype<Span<Code>>(codes);
  return table
    ? divide(typed, start, end, 0, 0, table, true)
    : divide(typed, start, end, low, high, 0, false);
}

/**
 * Moves the rows that go left to the front of rows[start, end), and returns where they end. They are
 * those with a code from `low` to `high`, or for a category those cleared in `goesRight`. The others
 * are also left in `spareRows`, from `start`.
 */
export function partition(feature: i32, start: i32, end: i32, low: i32, high: i32): i32 {
  const column = columnAt(feature);
  const table = column.isCategory ? goesRight.address(0) : 0;
  let middle: i32;
  if (column.codeBytes == 1) middle = divideColumn<u8>(column.codes, start, end, low, high, table);
  else if (column.codeBytes == 2) middle = divideColumn<u16>(column.codes, start, end, low, high, table);
  else middle = divideColumn<u32>(column.codes, start, end, low, high, table);
  copyRows(spareRows.from(start), rows.from(middle), end - middle);
  return middle;
}

/** Forwards, so the target may overlap the source from below. */
export function copyRows(source: Span<u32>, target: Span<u32>, count: i32): void {
  let from = source.address(0);
  let to = target.address(0);
  const end = source.address(count);
  for (; from + 64 <= end; from += 64, to += 64) copyFour(from, to);
  for (; from + 16 <= end; from += 16, to += 16) v128.store(to, v128.load(from));
  for (; from < end; from += 4, to += 4) store<u32>(to, load<u32>(from));
}

/** Puts rows[start, end) in ascending order again. */
export function resetRows(start: i32, end: i32): void {
  const order = rows;
  let four = i32x4.add(i32x4.splat(start), i32x4(0, 1, 2, 3));
  let row = start;
  for (; row + 4 <= end; row += 4) {
    v128.store(order.address(row), four);
    four = i32x4.add(four, i32x4.splat(4));
  }
  for (; row < end; row++) order[row] = row;
}

/** Lists the rows with a count above 0, then the others. Returns how many the first are. */
export function listDrawnRows(counts: Span<u32>, rowCount: i32): i32 {
  resetRows(0, rowCount);
  const drawn = divide(counts, 0, rowCount, 1, i32.MAX_VALUE, 0, false);
  copyRows(spareRows, rows.from(drawn), rowCount - drawn);
  return drawn;
}
