export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

const ZERO = 48;
/** Below this, one more digit still gives an exact double. */
const ROOM_FOR_A_DIGIT = 9e14;
const LONGEST_TAIL = 4;
/** Far more than the error of the correction below, and far less than what usually decides its rounding. */
const DOUBT = 1e-9;

/**
 * The double nearest to digits with a mark before their last `decimals`, when they are too many for
 * one division to be exact. Programs print 17 digits by default, and `Number` is slow on those.
 */
export function readLongDecimal(text: string, start: number, end: number, decimals: number): number {
  const markAt = end - decimals - 1;
  let head = 0;
  let tail = 0;
  let tailLength = 0;
  for (let at = start; at < end; at++) {
    if (at === markAt) continue;
    if (head < ROOM_FOR_A_DIGIT) {
      head = head * 10 + (text.charCodeAt(at) - ZERO);
    } else {
      tail = tail * 10 + (text.charCodeAt(at) - ZERO);
      tailLength++;
    }
  }
  if (tailLength <= LONGEST_TAIL && decimals < POWERS_OF_TEN.length) {
    const shift = POWERS_OF_TEN[tailLength];
    const divisor = POWERS_OF_TEN[decimals];
    const quotient = (head * shift) / divisor;
    const remainder =
      head * shift -
      quotient * divisor -
      productError(quotient, divisor) +
      (productError(head, shift) + tail);
    const correction = remainder / divisor;
    const value = quotient + correction * (1 + DOUBT);
    if (value === quotient + correction * (1 - DOUBT)) return value;
  }
  return Number(text.slice(start, end).replace(',', '.'));
}

const SPLITTER = 2 ** 27 + 1;

/** What rounding takes from a × b, exactly (Dekker, 1971). */
function productError(a: number, b: number): number {
  const aHigh = a * SPLITTER - (a * SPLITTER - a);
  const bHigh = b * SPLITTER - (b * SPLITTER - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}
