import { Span, unbound } from './span';

/** [entries]. The sort key in the upper half, an index in the lower. */
export let entries = unbound<Span<u64>>();
/** [entries]. Scratch. */
export let spareEntries = unbound<Span<u64>>();

/** [256]. Scratch. */
export let digitStarts = unbound<Span<i32>>();

const INSERTION_LIMIT = 40;

// @inline
export function entry(key: u32, index: i32): u64 {
  return (u64(key) << 32) | u64(u32(index));
}

/** A key that sorts as the number does. */
// @inline
export function keyOfNumber(value: f32): u32 {
  const bits = reinterpret<i32>(value);
  return u32(bits ^ ((bits >> 31) | i32.MIN_VALUE));
}

/** Sorts the first `count` entries, whose indices ascend, by key. Returns where they are now. */
export function sortEntries(count: i32, largestKey: u32): Span<u64> {
  let sorted = entries;
  if (count <= INSERTION_LIMIT) {
    insertionSort(sorted, count);
    return sorted;
  }
  let spare = spareEntries;
  for (let shift: u64 = 0; u64(largestKey) >> shift != 0; shift += 8) {
    sortByDigit(sorted, spare, count, 32 + shift);
    const source = sorted;
    sorted = spare;
    spare = source;
  }
  return sorted;
}

function insertionSort(list: Span<u64>, count: i32): void {
  for (let i = 1; i < count; i++) {
    const moving = list[i];
    let place = i;
    for (; place > 0 && list[place - 1] > moving; place--) list[place] = list[place - 1];
    list[place] = moving;
  }
}

function sortByDigit(source: Span<u64>, target: Span<u64>, count: i32, shift: u64): void {
  for (let digit = 0; digit < 256; digit += 4) v128.store(digitStarts.address(digit), i32x4.splat(0));
  for (let i = 0; i < count; i++) digitStarts[i32(source[i] >> shift) & 255] += 1;
  let start = 0;
  for (let digit = 0; digit < 256; digit++) {
    const size = digitStarts[digit];
    digitStarts[digit] = start;
    start += size;
  }
  for (let i = 0; i < count; i++) {
    const digit = i32(source[i] >> shift) & 255;
    const place = digitStarts[digit];
    target[place] = source[i];
    digitStarts[digit] = place + 1;
  }
}

/** Writes `count` numbers to `sorted` in the order of their nearest floats, NaN last. */
export function sortAsFloats(values: Span<f64>, count: i32, sorted: Span<f64>): void {
  for (let i = 0; i < count; i++)
    entries[i] = entry(isNaN(values[i]) ? u32.MAX_VALUE : keyOfNumber(f32(values[i]) + 0), i);
  const order = sortEntries(count, u32.MAX_VALUE);
  for (let i = 0; i < count; i++) sorted[i] = values[i32(order[i])];
}
