import { goesRight } from './partition';
import { Span } from './span';
import { columnAt, rows } from './table';

// A set of rows as a bit for each of `words` × 64 rows from `firstRow`. See learn/grow/large-sets.ts.

/** [256 × 8]. The places of the bits in each byte, packed to the front. */
const PLACES = memory.data(256 * 32, 16);
for (let byte = 0; byte < 256; byte++) {
  let place = PLACES + 32 * byte;
  for (let bits = byte; bits != 0; bits &= bits - 1, place += 4) store<u32>(place, ctz(bits));
}

/** With fewer rows for each word, finding the bits one by one is quicker than looking up every byte. */
const SPARSE_ROWS = 3;

/** A bit for each of 16 codes that goes left: by `sides` for a category, and else by lying within `span` of `low`. */
// @inline
function leftBits(codes: v128, low: v128, span: v128, sides: v128, isCategory: bool): u64 {
  const lefts = isCategory ? i8x16.swizzle(sides, codes) : i8x16.le_u(i8x16.sub(codes, low), span);
  return u64(u32(i8x16.bitmask(lefts)));
}

// @inline
function divideBits(
  codes: usize,
  words: i32,
  bits: Span<u64>,
  rightBits: Span<u64>,
  low: i32,
  high: i32,
  isCategory: bool,
): i32 {
  const lows = i8x16.splat(i8(low));
  const span = i8x16.splat(i8(high - low));
  const sides = i8x16.eq(v128.load(goesRight.address(0)), i8x16.splat(0));
  let count: u64 = 0;
  let word = 0;
  do {
    const lefts =
      leftBits(v128.load(codes), lows, span, sides, isCategory) |
      (leftBits(v128.load(codes, 16), lows, span, sides, isCategory) << 16) |
      (leftBits(v128.load(codes, 32), lows, span, sides, isCategory) << 32) |
      (leftBits(v128.load(codes, 48), lows, span, sides, isCategory) << 48);
    const present = bits[word];
    bits[word] = present & lefts;
    rightBits[word] = present & ~lefts;
    count += popcnt(present & lefts);
    codes += 64;
  } while (++word < words);
  return i32(count);
}

/**
 * As `partition`, for one-byte codes and at most 16 of a category: moves the rows that go right to
 * `rightBits`, and returns how many stay.
 */
export function partitionBits(
  feature: i32,
  firstRow: i32,
  words: i32,
  bits: Span<u64>,
  rightBits: Span<u64>,
  low: i32,
  high: i32,
): i32 {
  const column = columnAt(feature);
  return column.isCategory
    ? divideBits(column.codes + firstRow, words, bits, rightBits, 0, 0, true)
    : divideBits(column.codes + firstRow, words, bits, rightBits, low, high, false);
}

/** Lists a set in rows[start, end), ascending. It is not empty. */
export function listBits(firstRow: i32, words: i32, bits: Span<u64>, start: i32, end: i32): void {
  // Both ways write a little past the last row.
  const past = rows.address(end);
  const front = v128.load(past);
  const back = v128.load(past, 16);
  if (end - start < SPARSE_ROWS * words) listFew(firstRow, words, bits, rows.address(start));
  else listMany(firstRow, words, bits, rows.address(start));
  v128.store(past, front);
  v128.store(past, back, 16);
}

/** Four rows at a time, whether or not there are so many, since a loop's end would be mispredicted. */
// @inline
function listFew(row: i32, words: i32, bits: Span<u64>, next: usize): void {
  for (let word = 0; word < words; word++, row += 64) {
    let rest = bits[word];
    let to = next;
    next += usize(popcnt(rest)) << 2;
    do {
      store<u32>(to, row + u32(ctz(rest)));
      rest &= rest - 1;
      store<u32>(to, row + u32(ctz(rest)), 4);
      rest &= rest - 1;
      store<u32>(to, row + u32(ctz(rest)), 8);
      rest &= rest - 1;
      store<u32>(to, row + u32(ctz(rest)), 12);
      rest &= rest - 1;
      to += 16;
    } while (rest != 0);
  }
}

/** Lists the rows of one byte, the first of which is in every lane of `firsts`. Returns the list's new end. */
// @inline
function listByte(byte: usize, firsts: v128, next: usize): usize {
  v128.store(next, i32x4.add(firsts, v128.load(byte << 5, PLACES)));
  v128.store(next, i32x4.add(firsts, v128.load(byte << 5, PLACES + 16)), 16);
  return next + (popcnt(byte) << 2);
}

// @inline
function listMany(firstRow: i32, words: i32, bits: Span<u64>, next: usize): void {
  const eight = i32x4.splat(8);
  const end = bits.address(words);
  let firsts = i32x4.splat(firstRow);
  let at = bits.address(0);
  do {
    next = listByte(load<u8>(at), firsts, next);
    firsts = i32x4.add(firsts, eight);
    next = listByte(load<u8>(at, 1), firsts, next);
    firsts = i32x4.add(firsts, eight);
    at += 2;
  } while (at < end);
}
