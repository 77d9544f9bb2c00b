import { Criterion, criterion, node, pairs } from './node';
import { entries, entry, sortEntries } from './sort';
import { Span, unbound } from './span';
import { Column, MISSING, rows } from './table';

/** Rows of one node that share a code: one row, or the sum of several. */
@unmanaged
export class Item {
  weight: f64;
  /** As in `pairs`, except for medians: there, the row's place in the node. */
  term: f64;
  code: i32;
  rowCount: i32;

  @inline
  get pair(): v128 {
    return v128.load(changetype<usize>(this));
  }

  @inline
  fill(pair: v128, code: i32, rowCount: i32): void {
    v128.store(changetype<usize>(this), pair);
    this.code = code;
    this.rowCount = rowCount;
  }

  @inline
  at(index: i32): Item {
    return changetype<Item>(changetype<usize>(this) + usize(index) * offsetof<Item>());
  }
}

/** [rows + 3]. In order of code. */
export let items = unbound<Item>();
/** [rows + 16]. The code of each of the node's rows. */
export let nodeCodes = unbound<Span<i32>>();
/** [tallySize]. All zero between uses. */
export let tallies = unbound<Item>();
/** [tallySize]. 255 where a tally is in use. */
export let tallyMarks = unbound<Span<u8>>();
export let tallySize: i32 = 0;

const RANKED_ROWS = 12;
/** Reading the marks of this many tallies costs about as much as sorting a row. */
const TALLIES_PER_ROW = 256;

// @inline
function gatherTyped<Code>(codes: usize, start: i32): void {
  const nodeRows = rows.from(start);
  const gathered = nodeCodes;
  for (let i = 0, count = node.rowCount; i < count; i++)
    gathered[i] = i32(changetype<Span<Code>>(codes)[nodeRows[i]]);
}

// @inline
export function gatherCodes(column: Column, start: i32): void {
  if (column.codeBytes == 1) gatherTyped<u8>(column.codes, start);
  else if (column.codeBytes == 2) gatherTyped<u16>(column.codes, start);
  else gatherTyped<u32>(column.codes, start);
}

/** Turns `nodeCodes` into `items` by the cheapest way for this node. Returns how many there are. */
export function listItems(codeCount: i32, commonCode: i32): i32 {
  const count = node.rowCount;
  if (count <= RANKED_ROWS) return listByRank(count);
  const classBits = node.classes > 0 ? 32 - clz(node.classes - 1) : 0;
  const keyCount = i64(codeCount) << classBits;
  const worthTallying = keyCount <= tallySize && keyCount <= i64(count) * TALLIES_PER_ROW;
  if (!worthTallying || criterion == Criterion.AbsoluteError) return listBySorting(count, codeCount);
  if (classBits > 0) tallyClasses(count, classBits);
  else if (commonCode >= 0) tallyUncommon(count, commonCode);
  else tallyAll(count);
  return listTallies(i32(keyCount), classBits);
}

// @inline
function fillFromRow(item: Item, place: i32): void {
  item.fill(pairs[place], nodeCodes[place], 1);
  if (criterion == Criterion.AbsoluteError) item.term = place;
}

/** A row's place is the number of rows before it, which three comparisons count without a branch. */
function listByRank(count: i32): i32 {
  const keys = changetype<Span<i32>>(entries);
  const first = rankKeys(0, count);
  const second = rankKeys(4, count);
  const third = rankKeys(8, count);
  v128.store(keys.address(0), first);
  v128.store(keys.address(4), second);
  v128.store(keys.address(8), third);
  for (let i = 0; i < count; i++) {
    const key = v128.load32_splat(keys.address(i));
    const low = i16x8.narrow_i32x4_s(i32x4.lt_s(first, key), i32x4.lt_s(second, key));
    const high = i16x8.narrow_i32x4_s(i32x4.lt_s(third, key), i32x4.splat(0));
    fillFromRow(items.at(popcnt(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)))), i);
  }
  return count;
}

/** Four codes made distinct by their places. Those past the node's end come last. */
// @inline
function rankKeys(start: i32, count: i32): v128 {
  const places = i32x4.add(i32x4.splat(start), i32x4(0, 1, 2, 3));
  const keys = v128.or(i32x4.shl(v128.load(nodeCodes.address(start)), 4), places);
  return v128.bitselect(keys, i32x4.splat(i32.MAX_VALUE), i32x4.lt_s(places, i32x4.splat(count)));
}

function listBySorting(count: i32, codeCount: i32): i32 {
  for (let i = 0; i < count; i++) entries[i] = entry(nodeCodes[i], i);
  const sorted = sortEntries(count, codeCount - 1);
  for (let i = 0; i < count; i++) fillFromRow(items.at(i), i32(sorted[i]));
  return count;
}

// @inline
function addToTally(all: Item, marks: Span<u8>, key: i32, pair: v128, rowCount: i32): void {
  const tally = all.at(key);
  v128.store(changetype<usize>(tally), f64x2.add(tally.pair, pair));
  tally.rowCount += rowCount;
  marks[key] = 255;
}

/** A histogram of the node's codes. Marks lead to the few tallies that a small node uses. */
function tallyAll(count: i32): void {
  const keys = nodeCodes;
  const source = pairs;
  const all = tallies;
  const marks = tallyMarks;
  for (let i = 0; i < count; i++) addToTally(all, marks, keys[i], source[i], 1);
}

/** A tally for each code and class. */
function tallyClasses(count: i32, classBits: i32): void {
  const keys = nodeCodes;
  const source = pairs;
  for (let i = 0; i < count; i++) keys[i] = (keys[i] << classBits) | i32(load<f64>(source.address(i), 8));
  tallyAll(count);
}

/** Additions to one tally wait for each other, so the commonest code gets what the others leave. */
function tallyUncommon(count: i32, commonCode: i32): void {
  const keys = nodeCodes;
  const common = i32x4.splat(commonCode);
  let rest = f64x2(node.weight, node.sum);
  let restCount = count;
  v128.store(keys.address(count), common);
  for (let first = 0; first < count; first += 4) {
    for (
      let others = i32x4.bitmask(i32x4.ne(v128.load(keys.address(first)), common));
      others != 0;
      others &= others - 1
    ) {
      const i = first + ctz(others);
      addToTally(tallies, tallyMarks, keys[i], pairs[i], 1);
      rest = f64x2.sub(rest, pairs[i]);
      restCount--;
    }
  }
  if (restCount > 0) addToTally(tallies, tallyMarks, commonCode, rest, restCount);
}

/** Empties the tallies into `items`. */
function listTallies(keyCount: i32, classBits: i32): i32 {
  const tally = tallies;
  const marks = tallyMarks;
  const zero = i32x4.splat(0);
  let listed = 0;
  for (let firstKey = 0; firstKey < keyCount; firstKey += 64) {
    for (let used = takeMarks(marks.address(firstKey)); used != 0; used &= used - 1) {
      const key = firstKey + i32(ctz(used));
      const cell = tally.at(key);
      const item = items.at(listed++);
      item.fill(cell.pair, key >> classBits, cell.rowCount);
      if (classBits > 0) item.term = key & ((1 << classBits) - 1);
      cell.fill(zero, 0, 0);
    }
  }
  return listed;
}

/** 64 marks as bits. Clears them. */
// @inline
function takeMarks(address: usize): u64 {
  const low = i8x16.bitmask(v128.load(address)) | (i8x16.bitmask(v128.load(address, 16)) << 16);
  const high = i8x16.bitmask(v128.load(address, 32)) | (i8x16.bitmask(v128.load(address, 48)) << 16);
  const zero = i32x4.splat(0);
  v128.store(address, zero);
  v128.store(address, zero, 16);
  v128.store(address, zero, 32);
  v128.store(address, zero, 48);
  return u64(u32(low)) | (u64(u32(high)) << 32);
}

/** Like `listItems`, with code 1 for every number up to `cut` and 2 for every number above. */
export function listSides(cut: i32, hasMissing: bool): i32 {
  const count = node.rowCount;
  const codes = nodeCodes;
  if (hasMissing || node.classes > 0 || criterion == Criterion.AbsoluteError) {
    for (let i = 0; i < count; i++) codes[i] = i32(codes[i] != MISSING) + i32(codes[i] > cut);
    return listItems(3, -1);
  }
  const source = pairs;
  const cuts = i32x4.splat(cut);
  let aboveCount = 0;
  let above = f64x2.splat(0);
  let i = 0;
  v128.store(codes.address(count), cuts);
  do {
    const isAbove = i32x4.gt_s(v128.load(codes.address(i)), cuts);
    const four = source.address(i);
    const first = v128.and(v128.load(four), v128.shuffle<u32>(isAbove, isAbove, 0, 0, 0, 0));
    const second = v128.and(v128.load(four, 16), v128.shuffle<u32>(isAbove, isAbove, 1, 1, 1, 1));
    const third = v128.and(v128.load(four, 32), v128.shuffle<u32>(isAbove, isAbove, 2, 2, 2, 2));
    const fourth = v128.and(v128.load(four, 48), v128.shuffle<u32>(isAbove, isAbove, 3, 3, 3, 3));
    above = f64x2.add(above, f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth)));
    aboveCount += popcnt(i32x4.bitmask(isAbove));
    i += 4;
  } while (i < count);
  items.at(0).fill(f64x2.sub(f64x2(node.weight, node.sum), above), 1, count - aboveCount);
  items.at(1).fill(above, 2, aboveCount);
  return 2;
}
