import { nearestDouble } from './decimal';
import { COMMA, DOUBTFUL_COMMA, DOUBTFUL_POINT, EMPTY, MAX_DECIMALS, NUMBER, POINT, WORD } from './kinds';

const LINE_FEED_CHAR = 10;
const SPACE_CHAR = 32;
const PLUS_CHAR = 43;
const COMMA_CHAR = 44;
const MINUS_CHAR = 45;
const POINT_CHAR = 46;
const ZERO_CHAR = 48;
const E_CHAR = 101;
const LOWER_CASE_BIT = 32;
/** Bytes in a UTF-16 code unit. */
const UNIT = 2;
/** A longer whole number may not be an exact double. */
const EXACT_DIGITS = 15;
/** So many always fit in 64 bits. */
const COUNTABLE_DIGITS = 19;
const LONGEST_EXPONENT = 3;

/**
 * Cuts lines without quotes into cells, and reads the plain numbers among them, such as -12, 0.5, 3,75
 * or 1.2e-5. Other spellings, -0, and digits that may be a code (007, 12E3) are words. A number that
 * is too hard to round has the value NaN. Returns the number of lines.
 *
 * @param text u16 [length], ending in a line feed.
 * @param ends i32 [cells]. Where the character after each cell is.
 * @param lineEnds i32 [lines]. How many cells there are up to each line's end.
 */
export function scanCells(
  text: usize,
  length: i32,
  delimiter: i32,
  values: usize,
  kinds: usize,
  ends: usize,
  lineEnds: usize,
): i32 {
  const textEnd = text + length * UNIT;
  let lines = 0;
  let cell = 0;
  for (let at = text; at < textEnd; at += UNIT) {
    while (charAt(at) == SPACE_CHAR && delimiter != SPACE_CHAR) at += UNIT;
    const start = at;
    // Signs are as good as random, so they are counted, not branched on.
    const minus = i32(charAt(at) == MINUS_CHAR);
    const first = (at += minus * UNIT);
    let digits: u64 = 0;
    for (; digitAt(at) < 10; at += UNIT) digits = digits * 10 + digitAt(at);
    const wholeDigits = i32(at - first) >> 1;
    let isPlain = wholeDigits == 1 || (wholeDigits > 1 && digitAt(first) != 0);
    let kind = NUMBER;
    let decimals = 0;
    let exponent = 0;

    const mark = charAt(at);
    if ((mark == POINT_CHAR || mark == COMMA_CHAR) && mark != delimiter) {
      const fraction = (at += UNIT);
      for (; digitAt(at) < 10; at += UNIT) digits = digits * 10 + digitAt(at);
      decimals = i32(at - fraction) >> 1;
      isPlain = isPlain && u32(decimals - 1) < u32(MAX_DECIMALS);
      kind = (mark == POINT_CHAR ? POINT : COMMA) + decimals;
      const mayGroup = i32(decimals == 3) & i32(wholeDigits <= 3) & i32(digits >= 1000);
      kind = select(mark == POINT_CHAR ? DOUBTFUL_POINT : DOUBTFUL_COMMA, kind, mayGroup);

      if ((charAt(at) | LOWER_CASE_BIT) == E_CHAR) {
        const sign = charAt((at += UNIT));
        if (sign == MINUS_CHAR || sign == PLUS_CHAR) at += UNIT;
        const power = at;
        for (; digitAt(at) < 10; at += UNIT) exponent = exponent * 10 + digitAt(at);
        isPlain = isPlain && at > power && at <= power + LONGEST_EXPONENT * UNIT;
        exponent = sign == MINUS_CHAR ? -exponent : exponent;
        kind = NUMBER;
      }
    } else if (wholeDigits > EXACT_DIGITS) {
      isPlain = false;
    }

    let char = charAt(at);
    if (!isPlain || (char != delimiter && char != LINE_FEED_CHAR) || i32(digits == 0) & minus) {
      while (char != delimiter && char != LINE_FEED_CHAR) char = charAt((at += UNIT));
      kind = at == start ? EMPTY : WORD;
    } else {
      const isCounted =
        wholeDigits + decimals <= COUNTABLE_DIGITS || significantDigits(first) <= COUNTABLE_DIGITS;
      const size = isCounted ? nearestDouble(digits, exponent - decimals) : NaN;
      store<u64>(values + 8 * cell, reinterpret<u64>(size) | (u64(minus) << 63));
    }
    store<u8>(kinds + cell, kind);
    store<i32>(ends + 4 * cell++, i32(at - text) >> 1);
    if (char == LINE_FEED_CHAR) store<i32>(lineEnds + 4 * lines++, cell);
  }
  return lines;
}

// @inline
function charAt(at: usize): i32 {
  return i32(load<u16>(at));
}

/** 10 or more for any other character. */
// @inline
function digitAt(at: usize): u32 {
  return u32(charAt(at) - ZERO_CHAR);
}

/** Of a number with a decimal mark, without its leading zeros. */
function significantDigits(at: usize): i32 {
  let count = 0;
  for (let marks = 0; digitAt(at) < 10 || marks++ == 0; at += UNIT) {
    if (digitAt(at) < 10 && (count > 0 || digitAt(at) > 0)) count++;
  }
  return count;
}
