// Four floats at a time, to about seven digits: as many as a gradient keeps.

const LN2: f32 = 0.6931472;
/** 1.5 × 2²³. Adding it leaves a number below 2²², rounded, in a float's low bits. */
export const ROUNDER: f32 = 12582912;

/** One step of Horner's rule. */
// @inline
function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** Arguments are held to ±60, so that results and their products stay ordinary floats. */
// @inline
export function exp4(x: v128): v128 {
  const held = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-60)), f32x4.splat(60));
  const rounded = horner(held, f32x4.splat(1 / LN2), ROUNDER);
  const rest = f32x4.sub(held, f32x4.mul(f32x4.sub(rounded, f32x4.splat(ROUNDER)), f32x4.splat(LN2)));
  // Estrin's scheme: these chains run side by side, where Horner's one would leave the core waiting.
  const square = f32x4.mul(rest, rest);
  const high = f32x4.add(
    horner(f32x4.splat(1.0 / 120), rest, 1.0 / 24),
    f32x4.mul(square, f32x4.splat(1.0 / 720)),
  );
  const low = f32x4.add(
    f32x4.add(f32x4.splat(1), rest),
    f32x4.mul(square, horner(f32x4.splat(1.0 / 6), rest, 0.5)),
  );
  const sum = f32x4.add(low, f32x4.mul(f32x4.mul(square, square), high));
  return i32x4.add(sum, i32x4.shl(rounded, 23));
}

/** For x above 0, by log m = 2 atanh((m − 1) / (m + 1)) with m between √½ and √2. */
// @inline
export function log4(x: v128): v128 {
  const one = f32x4.splat(1);
  const exponent = i32x4.shr_s(i32x4.sub(x, f32x4.splat(0.70710677)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const ratio = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(ratio, ratio);
  const series = horner(horner(horner(f32x4.splat(2.0 / 7), square, 2.0 / 5), square, 2.0 / 3), square, 2);
  return f32x4.add(f32x4.mul(series, ratio), f32x4.mul(f32x4.convert_i32x4_s(exponent), f32x4.splat(LN2)));
}

// @inline
export function narrow4(low: v128, high: v128): v128 {
  return v128.shuffle<u64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}

/** Four doubles as floats. */
// @inline
export function load4(address: usize): v128 {
  return narrow4(v128.load(address), v128.load(address, 16));
}
