// One row's variants: their values for each feature, and sets of them as 256 bits.

import { CATEGORY, isInSet, MISSING_LEFT } from './walk';

export const SET_BYTES: usize = 32;

// A feature's record starts with the least and greatest of the row's values, twice: with a missing
// value as the greatest of all, then as the least. The rest follows.
const VALUES = 32;
/** How far apart the rows' values are; 0 if all rows have the same. */
export const ROW_BYTES = 36;
/** The number of variants, or 1 if the feature is unaltered. */
export const COUNT = 40;
const FIRST_VALUES = 44;

/** `asked` lists the records of the features that the trees ask about. Rows are entered in order. */
export function enterRow(asked: usize, count: usize, row: usize): void {
  for (let at = asked; at < asked + (count << 2); at += 4) {
    const record = load<usize>(at);
    const rowBytes = load<usize>(record, ROW_BYTES);
    if (row == 0 || rowBytes != 0) findBounds(record, load<usize>(record, FIRST_VALUES) + row * rowBytes);
  }
}

function findBounds(record: usize, values: usize): void {
  const last = values + ((load<usize>(record, COUNT) - 1) << 3);
  let pair = v128.load64_splat(last);
  let least = f64x2.splat(Infinity);
  let greatest = f64x2.splat(-Infinity);
  let missing = i64x2.splat(0);
  for (let at = values; ; at += 16) {
    least = f64x2.pmin(least, pair);
    greatest = f64x2.pmax(greatest, pair);
    missing = v128.or(missing, f64x2.ne(pair, pair));
    if (at >= last) break;
    pair = v128.load(at);
  }
  const low = min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1));
  const high = max(f64x2.extract_lane(greatest, 0), f64x2.extract_lane(greatest, 1));
  store<f64>(record, low);
  store<f64>(record, select<f64>(Infinity, high, v128.any_true(missing)), 8);
  store<f64>(record, select<f64>(-Infinity, low, v128.any_true(missing)), 16);
  store<f64>(record, high, 24);
  store<usize>(record, values, VALUES);
}

/** Four lanes of 32 bits: which of four values go right. */
// @inline
function fourRight(at: usize, threshold: v128, missingLeft: bool): v128 {
  const first = v128.load(at);
  const second = v128.load(at, 16);
  if (missingLeft) return i16x8.narrow_i32x4_s(f64x2.gt(first, threshold), f64x2.gt(second, threshold));
  return v128.not(i16x8.narrow_i32x4_s(f64x2.le(first, threshold), f64x2.le(second, threshold)));
}

// @inline
function eightRight(at: usize, threshold: v128, missingLeft: bool): v128 {
  return i16x8.narrow_i32x4_s(
    fourRight(at, threshold, missingLeft),
    fourRight(at + 32, threshold, missingLeft),
  );
}

// @inline
function compareAll(at: usize, end: usize, threshold: v128, missingLeft: bool, rights: usize): void {
  do {
    const lanes = i8x16.narrow_i16x8_s(
      eightRight(at, threshold, missingLeft),
      eightRight(at + 64, threshold, missingLeft),
    );
    store<u16>(rights, i8x16.bitmask(lanes));
    rights += 2;
    at += 128;
  } while (at < end);
}

// @inline
export function categoryGoesRight(node: usize, record: usize, variant: usize): usize {
  return isInSet(load<usize>(node), load<f64>(load<usize>(record, VALUES) + (variant << 3))) ^ 1;
}

/** Writes the set of the variants that go right at a node. Bits past the last variant mean nothing. */
export function findRights(node: usize, record: usize, rights: usize): void {
  const link = load<usize>(node, 12);
  const count = load<usize>(record, COUNT);
  const values = load<usize>(record, VALUES);
  const end = values + (count << 3);
  if (link & CATEGORY) {
    memory.fill(rights, 0, SET_BYTES);
    for (let variant: usize = 0; variant < count; variant++) {
      const byte = rights + (variant >> 3);
      store<u8>(byte, load<u8>(byte) | u8(categoryGoesRight(node, record, variant) << (variant & 7)));
    }
  } else if (link & MISSING_LEFT) compareAll(values, end, v128.load64_splat(node), true, rights);
  else compareAll(values, end, v128.load64_splat(node), false, rights);
}

/** Adds to a set's variants, in steps from each to the next. A run costs two, however long it is. */
// @inline
export function addToSet(set: usize, variants: usize, change: f64, steps: usize): void {
  let carry: u64 = 0;
  let first: usize = 0;
  do {
    const bits = load<u64>(set + (first >> 3));
    for (let edges = bits ^ ((bits << 1) | carry); edges != 0; edges &= edges - 1) {
      const at = steps + ((first + usize(ctz(edges))) << 3);
      store<f64>(at, load<f64>(at) + change);
      change = -change;
    }
    carry = bits >> 63;
    first += 64;
  } while (first <= variants);
}
