/** Every power of ten that is an exact double. */
const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
]);
const LARGEST_POWER = 22;
const LARGEST_EXACT: u64 = 1 << 53;
/** The bits that a double cannot hold of a 64-bit integer. */
const LOW_BITS: u64 = (1 << 11) - 1;
/** Far more than the error of the correction below, and far less than what usually decides its rounding. */
const DOUBT = 1e-9;

/** The double nearest to digits × 10^exponent, or NaN where that takes more than this arithmetic. */
// @inline
export function nearestDouble(digits: u64, exponent: i32): f64 {
  if (abs(exponent) > LARGEST_POWER) return NaN;
  const power = load<f64>(POWERS_OF_TEN + 8 * abs(exponent));
  // With both operands exact, one operation rounds correctly.
  if (digits <= LARGEST_EXACT) return exponent <= 0 ? f64(i64(digits)) / power : f64(i64(digits)) * power;
  return exponent <= 0 ? divideLong(digits, power) : NaN;
}

/** Programs print 17 digits by default, so this case is common. It corrects a first quotient by its remainder. */
function divideLong(digits: u64, divisor: f64): f64 {
  const high = f64(digits & ~LOW_BITS);
  const quotient = high / divisor;
  const remainder = high - quotient * divisor - productError(quotient, divisor) + f64(digits & LOW_BITS);
  const correction = remainder / divisor;
  const value = quotient + correction * (1 + DOUBT);
  return value == quotient + correction * (1 - DOUBT) ? value : NaN;
}

/** 2^27 + 1 */
const SPLITTER: f64 = 134217729;

/** What rounding takes from a × b, exactly (Dekker, 1971). */
function productError(a: f64, b: f64): f64 {
  const aHigh = a * SPLITTER - (a * SPLITTER - a);
  const bHigh = b * SPLITTER - (b * SPLITTER - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}
