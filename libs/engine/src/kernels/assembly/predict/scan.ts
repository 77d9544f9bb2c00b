// Asks every question of a small tree of 16 rows at once. model/scan/program.ts describes the
// program and the blocks.

const BLOCK_ROWS: usize = 256;
const STEP_BYTES: usize = 32;
const COMPARE = 0;
const MATCH = 1;

/**
 * Writes each value's rank among 255 ascending thresholds, less 128, to two lanes. A missing value
 * ranks last in the first lane, and first in the second.
 */
export function binNumbers(
  values: usize,
  rows: usize,
  thresholds: usize,
  lane: usize,
  blockBytes: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const value = load<f64>(values + (row << 3));
    let at = thresholds;
    at += usize(value > load<f64>(at, 127 * 8)) << 10;
    at += usize(value > load<f64>(at, 63 * 8)) << 9;
    at += usize(value > load<f64>(at, 31 * 8)) << 8;
    at += usize(value > load<f64>(at, 15 * 8)) << 7;
    at += usize(value > load<f64>(at, 7 * 8)) << 6;
    at += usize(value > load<f64>(at, 3 * 8)) << 5;
    at += usize(value > load<f64>(at, 8)) << 4;
    at += usize(value > load<f64>(at)) << 3;
    const rank = i32((at - thresholds) >> 3) - 128;
    const cell = lane + (row / BLOCK_ROWS) * blockBytes + (row % BLOCK_ROWS);
    store<i8>(cell, select<i32>(127, rank, isNaN(value)));
    store<i8>(cell, rank, BLOCK_ROWS);
  }
}

/** Writes each code's byte and bit within a page of 128 categories. A code outside it has no bit. */
export function binCategories(
  values: usize,
  rows: usize,
  firstCode: i32,
  lane: usize,
  blockBytes: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const value = load<f64>(values + (row << 3));
    const code = u32(i32(value) - firstCode);
    const cell = lane + (row / BLOCK_ROWS) * blockBytes + (row % BLOCK_ROWS);
    store<u8>(cell, (code >> 3) & 15);
    store<u8>(cell, (u32(code < 128) & u32(!isNaN(value))) << (code & 7), BLOCK_ROWS);
  }
}

export function runProgram(
  first: usize,
  end: usize,
  leafValues: usize,
  blocks: usize,
  blockCount: usize,
  blockBytes: usize,
): void {
  for (let block = blocks; block < blocks + blockCount * blockBytes; block += blockBytes) {
    for (let step = first; step < end; step += STEP_BYTES) {
      const action = load<i32>(step);
      if (action == COMPARE) compare(step, block);
      else if (action == MATCH) match(step, block);
      else addLeaves(step, block, leafValues);
    }
  }
}

// @inline
function compare(step: usize, block: usize): void {
  let out = block + load<usize>(step, 4);
  let ranks = block + load<usize>(step, 8);
  let left = block + load<usize>(step, 12);
  let right = block + load<usize>(step, 16);
  const threshold = v128.load8_splat(step, 20);
  const leavesOnLeft = v128.load8_splat(step, 24);
  const end = out + BLOCK_ROWS;
  // Four vectors a turn, since fixed offsets cost nothing and each new address does.
  do {
    const first = i8x16.gt_s(v128.load(ranks), threshold);
    const second = i8x16.gt_s(v128.load(ranks, 16), threshold);
    const third = i8x16.gt_s(v128.load(ranks, 32), threshold);
    const fourth = i8x16.gt_s(v128.load(ranks, 48), threshold);
    v128.store(out, leafOf(first, v128.load(left), v128.load(right), leavesOnLeft));
    v128.store(out, leafOf(second, v128.load(left, 16), v128.load(right, 16), leavesOnLeft), 16);
    v128.store(out, leafOf(third, v128.load(left, 32), v128.load(right, 32), leavesOnLeft), 32);
    v128.store(out, leafOf(fourth, v128.load(left, 48), v128.load(right, 48), leavesOnLeft), 48);
    out += 64;
    ranks += 64;
    left += 64;
    right += 64;
  } while (out < end);
}

/** Leaves are numbered from the left, so the right subtree's answer is the larger where it applies. */
// @inline
function leafOf(goesRight: v128, left: v128, right: v128, leavesOnLeft: v128): v128 {
  return i8x16.max_u(left, v128.and(goesRight, i8x16.add(right, leavesOnLeft)));
}

/** -1 for the rows whose category is in this page of a set or an earlier one, and 0 for the others. */
// @inline
function match(step: usize, block: usize): void {
  const out = block + load<usize>(step, 4);
  const codes = block + load<usize>(step, 8);
  const earlier = block + load<usize>(step, 12);
  const page = v128.load(step, 16);
  for (let row: usize = 0; row < BLOCK_ROWS; row += 16) {
    const bit = v128.and(i8x16.swizzle(page, v128.load(codes + row)), v128.load(codes + row, BLOCK_ROWS));
    v128.store(out + row, v128.or(v128.load(earlier + row), i8x16.ne(bit, i8x16.splat(0))));
  }
}

// @inline
function addLeaves(step: usize, block: usize, leafValues: usize): void {
  let sums = block + load<usize>(step, 4);
  const leaves = block + load<usize>(step, 8);
  const values = leafValues + (load<usize>(step, 12) << 3);
  for (let leaf = leaves; leaf < leaves + BLOCK_ROWS; leaf += 4, sums += 32) {
    store<f64>(sums, load<f64>(sums) + load<f64>(values + (usize(load<u8>(leaf)) << 3)));
    store<f64>(sums, load<f64>(sums, 8) + load<f64>(values + (usize(load<u8>(leaf, 1)) << 3)), 8);
    store<f64>(sums, load<f64>(sums, 16) + load<f64>(values + (usize(load<u8>(leaf, 2)) << 3)), 16);
    store<f64>(sums, load<f64>(sums, 24) + load<f64>(values + (usize(load<u8>(leaf, 3)) << 3)), 24);
  }
}
