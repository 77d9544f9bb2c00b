import { Span, unbound } from './span';
import { columnAt, rows } from './table';

/** [rows]. Holds the rows that go right, at the same place as their node. */
export let spareRows = unbound<Span<u32>>();
/** [256]. This thread's own scratch: `goesRight` for a number. */
export let beyondRange = unbound<Span<u8>>();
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
    do {
      const four = v128.load(next);
      const front = load<u64>(next);
      const back = load<u64>(next, 8);
      const frontSides =
        sideOf(codes, u32(front), low, high, table, byTable) +
        2 * sideOf(codes, u32(front >> 32), low, high, table, byTable);
      const backSides =
        sideOf(codes, u32(back), low, high, table, byTable) +
        2 * sideOf(codes, u32(back >> 32), low, high, table, byTable);
      const sides = usize(frontSides + 4 * backSides);
      v128.store(left, i8x16.swizzle(four, v128.load(sides << 5, PACKINGS)));
      v128.store(right, i8x16.swizzle(four, v128.load(sides << 5, PACKINGS + 16)));
      const rightBytes = popcnt(sides) << 2;
      left += 16 - rightBytes;
      right += rightBytes;
      next += 16;
    } while (next + 16 <= last);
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
  let table = column.isCategory ? goesRight.address(0) : 0;
  // A look-up is quicker than two comparisons, once there are rows enough to pay for the table.
  if (!column.isCategory && column.codeBytes == 1 && end - start > 128) table = markRange(low, high);
  let middle: i32;
  if (column.codeBytes == 1) middle = divideColumn<u8>(column.codes, start, end, low, high, table);
  else if (column.codeBytes == 2) middle = divideColumn<u16>(column.codes, start, end, low, high, table);
  else middle = divideColumn<u32>(column.codes, start, end, low, high, table);
  copyRows(spareRows.from(start), rows.from(middle), end - middle);
  return middle;
}

/** Sends the one-byte codes from `low` to `high` left, and the others right. */
function markRange(low: i32, high: i32): usize {
  let codes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let first = 0; first < 256; first += 16) {
    const outside = v128.or(
      i8x16.lt_u(codes, i8x16.splat(i8(low))),
      i8x16.gt_u(codes, i8x16.splat(i8(high))),
    );
    v128.store(beyondRange.address(first), i8x16.neg(outside));
    codes = i8x16.add(codes, i8x16.splat(16));
  }
  return beyondRange.address(0);
}

/** Forwards, so the target may overlap the source from below. */
export function copyRows(source: Span<u32>, target: Span<u32>, count: i32): void {
  let from = source.address(0);
  let to = target.address(0);
  const end = source.address(count);
  for (; from + 64 <= end; from += 64, to += 64) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
    v128.store(to, v128.load(from, 48), 48);
  }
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
