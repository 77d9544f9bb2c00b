import { Span } from './span';

// Products with a part of a matrix in which each row has one entry, in the column that its slot names.

// @inline
function plusScaled(sum: v128, added: v128, factors: v128): v128 {
  return f64x2.add(sum, f64x2.mul(added, factors));
}

// @inline
function addScaled(to: usize, from: usize, factor: f64, bytes: usize): void {
  const factors = f64x2.splat(factor);
  const end = to + bytes;
  for (; to + 64 <= end; to += 64, from += 64) {
    v128.store(to, plusScaled(v128.load(to), v128.load(from), factors));
    v128.store(to, plusScaled(v128.load(to, 16), v128.load(from, 16), factors), 16);
    v128.store(to, plusScaled(v128.load(to, 32), v128.load(from, 32), factors), 32);
    v128.store(to, plusScaled(v128.load(to, 48), v128.load(from, 48), factors), 48);
  }
  for (; to + 16 <= end; to += 16, from += 16)
    v128.store(to, plusScaled(v128.load(to), v128.load(from), factors));
  if (to < end) store<f64>(to, load<f64>(to) + factor * load<f64>(from));
}

/** byRow [count × width] += entry × bySlot [slots × width] */
export function addToRows(
  slots: Span<i32>,
  entries: Span<f64>,
  count: i32,
  width: i32,
  bySlot: Span<f64>,
  byRow: Span<f64>,
): void {
  if (width == 1) {
    for (let row = 0; row < count; row++) byRow[row] += entries[row] * bySlot[slots[row]];
    return;
  }
  for (let row = 0; row < count; row++)
    addScaled(
      byRow.address(row * width),
      bySlot.address(slots[row] * width),
      entries[row],
      usize(width) << 3,
    );
}

/** bySlot [slots × width] += entry × byRow [count × width] */
export function addToSlots(
  slots: Span<i32>,
  entries: Span<f64>,
  count: i32,
  width: i32,
  bySlot: Span<f64>,
  byRow: Span<f64>,
): void {
  if (width > 1) {
    for (let row = 0; row < count; row++)
      addScaled(
        bySlot.address(slots[row] * width),
        byRow.address(row * width),
        entries[row],
        usize(width) << 3,
      );
    return;
  }
  // A number's rows mostly share a slot, whose sum is several times quicker in a register.
  const usual = slots[0];
  let sum: f64 = 0;
  let row = 0;
  for (; row < count && slots[row] == usual; row++) sum += entries[row] * byRow[row];
  bySlot[usual] += sum;
  for (; row < count; row++) bySlot[slots[row]] += entries[row] * byRow[row];
}
