import { Span, unbound } from './span';
import { columnAt, rows } from './table';

/** [rows]. Holds the rows that go right, at the same place as their node. */
export let spareRows = unbound<Span<u32>>();
/** [codes]. 1 for each category that goes left. */
export let goesLeft = unbound<Span<u8>>();

/** For each of the 16 ways to pick among four rows, the byte shuffle that packs them to the front. */
const packings = changetype<Span<v128>>(memory.data(16 * 16, 16));
for (let picked = 0; picked < 16; picked++) {
  let packed = 0;
  for (let lane = 0; lane < 4; lane++) {
    if ((picked >> lane) & 1)
      store<u32>(packings.address(picked) + 4 * packed++, 0x03020100 + 0x04040404 * lane);
  }
}

// @inline
function lookUp<Code>(codes: Span<Code>, row: u32, bySet: bool): i32 {
  const code = i32(codes[row]);
  return bySet ? i32(goesLeft[code]) : code;
}

/** Four rows at a time and without branches, since the side is unpredictable. Both sides keep their order. */
// @inline
function divide<Code>(codes: Span<Code>, start: i32, end: i32, low: i32, high: i32, bySet: bool): i32 {
  const lows = i32x4.splat(low);
  const highs = i32x4.splat(high);
  const last = rows.address(end);
  let next = rows.address(start);
  let left = next;
  let right = spareRows.address(start);
  for (; next + 16 <= last; next += 16) {
    const four = v128.load(next);
    let values = i32x4.splat(lookUp(codes, load<u32>(next), bySet));
    values = i32x4.replace_lane(values, 1, lookUp(codes, load<u32>(next, 4), bySet));
    values = i32x4.replace_lane(values, 2, lookUp(codes, load<u32>(next, 8), bySet));
    values = i32x4.replace_lane(values, 3, lookUp(codes, load<u32>(next, 12), bySet));
    const outside = i32x4.bitmask(v128.or(i32x4.sub(values, lows), i32x4.sub(highs, values)));
    v128.store(left, i8x16.swizzle(four, packings[outside ^ 15]));
    v128.store(right, i8x16.swizzle(four, packings[outside]));
    const rightBytes = usize(popcnt(outside)) << 2;
    left += 16 - rightBytes;
    right += rightBytes;
  }
  for (; next < last; next += 4) {
    const row = load<u32>(next);
    const rightBytes = usize(u32(lookUp(codes, row, bySet) - low) > u32(high - low)) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += 4 - rightBytes;
    right += rightBytes;
  }
  return start + i32((left - rows.address(start)) >> 2);
}

// @inline
function divideColumn<Code>(codes: usize, start: i32, end: i32, low: i32, high: i32, bySet: bool): i32 {
  const typed = changetype<Span<Code>>(codes);
  return bySet ? divide(typed, start, end, 1, 1, true) : divide(typed, start, end, low, high, false);
}

/**
 * Moves the rows that go left to the front of rows[start, end), and returns where they end. They are
 * those with a code from `low` to `high`, or for a category those in `goesLeft`.
 */
export function partition(feature: i32, start: i32, end: i32, low: i32, high: i32): i32 {
  const column = columnAt(feature);
  const bySet = column.isCategory != 0;
  let middle: i32;
  if (column.codeBytes == 1) middle = divideColumn<u8>(column.codes, start, end, low, high, bySet);
  else if (column.codeBytes == 2) middle = divideColumn<u16>(column.codes, start, end, low, high, bySet);
  else middle = divideColumn<u32>(column.codes, start, end, low, high, bySet);
  copyRows(spareRows.from(start), rows.from(middle), end - middle);
  return middle;
}

// @inline
function copyRows(source: Span<u32>, target: Span<u32>, count: i32): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) v128.store(target.address(i), v128.load(source.address(i)));
  for (; i < count; i++) target[i] = source[i];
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
  const drawn = divide(counts, 0, rowCount, 1, i32.MAX_VALUE, false);
  copyRows(spareRows, rows.from(drawn), rowCount - drawn);
  return drawn;
}
