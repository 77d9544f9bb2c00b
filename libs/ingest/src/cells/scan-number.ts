import { POWERS_OF_TEN, readLongDecimal } from './long-decimals.js';
import { COMMA, DOUBTFUL_COMMA, DOUBTFUL_POINT, MAX_DECIMALS, NUMBER, POINT } from './cell.js';

const ZERO_CHAR = 48;
const MINUS_CHAR = 45;
const POINT_CHAR = 46;
const COMMA_CHAR = 44;
const E_CHAR = 101;
const LOWER_CASE_BIT = 32;
/** This many digits are an exact double, so one division by a power of ten rounds correctly. */
const EXACT_DIGITS = 15;
const EXPONENT = /[eE][+-]?\d{1,3}/y;

export const NOT_PLAIN = -1;

export interface NumberSlots {
  readonly values: Float64Array;
  readonly kinds: Uint8Array;
}

/**
 * Stores the plain number that begins at `start`, such as -12, 0.5, 3,75 or 1.2e-5, and returns where
 * it ends. Nearly every cell of a large file takes this path, which makes no string. Other spellings,
 * -0, and digits that may be a code (007, 12E3) are NOT_PLAIN and are judged later, as words.
 */
export function scanNumber(
  text: string,
  start: number,
  delimiter: number,
  into: NumberSlots,
  row: number,
): number {
  const { length } = text;
  // Signs are as good as random, so they are counted, not branched on.
  const minus = +(text.charCodeAt(start) === MINUS_CHAR);
  const first = start + minus;
  let at = first;
  let digits = 0;
  let char = 0;
  for (; at < length && ((char = text.charCodeAt(at)) - ZERO_CHAR) >>> 0 < 10; at++) {
    digits = digits * 10 + (char - ZERO_CHAR);
  }
  const wholeDigits = at - first;
  if (wholeDigits === 0 || (wholeDigits > 1 && text.charCodeAt(first) === ZERO_CHAR)) return NOT_PLAIN;

  const mark = char;
  if ((mark !== POINT_CHAR && mark !== COMMA_CHAR) || mark === delimiter) {
    into.values[row] = digits * (1 - 2 * minus);
    into.kinds[row] = NUMBER;
    return wholeDigits > EXACT_DIGITS || (digits === 0 && minus === 1) ? NOT_PLAIN : at;
  }

  const fractionStart = ++at;
  for (; at < length && ((char = text.charCodeAt(at)) - ZERO_CHAR) >>> 0 < 10; at++) {
    digits = digits * 10 + (char - ZERO_CHAR);
  }
  const decimals = at - fractionStart;
  if (decimals === 0 || decimals > MAX_DECIMALS) return NOT_PLAIN;
  if ((char | LOWER_CASE_BIT) === E_CHAR) return scanExponent(text, start, at, into, row);

  const size =
    wholeDigits + decimals > EXACT_DIGITS
      ? readLongDecimal(text, first, at, decimals)
      : digits / POWERS_OF_TEN[decimals];
  if (size === 0 && minus === 1) return NOT_PLAIN;
  into.values[row] = size * (1 - 2 * minus);
  if (decimals === 3 && wholeDigits <= 3 && size >= 1) {
    into.kinds[row] = mark === POINT_CHAR ? DOUBTFUL_POINT : DOUBTFUL_COMMA;
  } else {
    into.kinds[row] = (mark === POINT_CHAR ? POINT : COMMA) + decimals;
  }
  return at;
}

function scanExponent(text: string, start: number, at: number, into: NumberSlots, row: number): number {
  EXPONENT.lastIndex = at;
  if (!EXPONENT.test(text)) return NOT_PLAIN;
  const value = Number(text.slice(start, EXPONENT.lastIndex).replace(',', '.'));
  into.values[row] = value + 0;
  into.kinds[row] = NUMBER;
  return Number.isFinite(value) ? EXPONENT.lastIndex : NOT_PLAIN;
}
