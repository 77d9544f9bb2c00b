import { gradients } from './histogram';
import { Span, unbound } from './span';
import { targets, weights } from './table';
import { exp4, load4, log4, narrow4 } from './vector-math';

export enum Loss {
  Squared,
  /** The parameter is the error beyond which the loss is linear. */
  Huber,
  /** The parameter is the quantile. */
  Quantile,
  /** With a log link. The parameter is the variance power: 1 for Poisson, up to 2 for gamma. */
  Tweedie,
  Logistic,
  Softmax,
}

export let loss: Loss = Loss.Squared;
export let isWeighted: bool = false;
/** [outputs × outputStride]. Each row's raw scores so far. */
export let rawScores = unbound<Span<f64>>();
/** [outputs × outputStride]. For softmax. */
export let probabilities = unbound<Span<f32>>();
export let outputCount: i32 = 1;
export let outputStride: i32 = 0;

/** Score − target, taken in double precision: a good fit leaves only the last digits. */
// @inline
function errors4(score: usize, target: usize): v128 {
  return narrow4(
    f64x2.sub(v128.load(score), v128.load(target)),
    f64x2.sub(v128.load(score, 16), v128.load(target, 16)),
  );
}

/** Fills `probabilities` for rows [start, end). */
export function fillProbabilities(start: i32, end: i32): void {
  const step = usize(outputStride) << 2;
  let row = start;
  do {
    const first = probabilities.address(row);
    const last = first + usize(outputCount) * step;
    let largest = f32x4.splat(-Infinity);
    for (let at = first, score = rawScores.address(row); at < last; at += step, score += 2 * step) {
      const four = load4(score);
      v128.store(at, four);
      largest = f32x4.pmax(largest, four);
    }
    let sum = f32x4.splat(0);
    let at = first;
    do {
      const odds = exp4(f32x4.sub(v128.load(at), largest));
      v128.store(at, odds);
      sum = f32x4.add(sum, odds);
      at += step;
    } while (at < last);
    const scale = f32x4.div(f32x4.splat(1), sum);
    for (at = first; at < last; at += step) v128.store(at, f32x4.mul(v128.load(at), scale));
    row += 4;
  } while (row < end);
}

/**
 * Fills `gradients` of one output for rows [start, end), from a multiple of four. Writes their measures
 * as `measureGradients` does, with upper bounds for the largest, and then Σ gradient² in two parts.
 */
export function fillGradients(output: i32, parameter: f32, start: i32, end: i32, measures: Span<v128>): void {
  // Each loss is compiled into a loop of its own.
  if (loss == Loss.Squared) fillFor(Loss.Squared, output, parameter, start, end, measures);
  else if (loss == Loss.Logistic) fillFor(Loss.Logistic, output, parameter, start, end, measures);
  else if (loss == Loss.Softmax) fillFor(Loss.Softmax, output, parameter, start, end, measures);
  else fillFor(loss, output, parameter, start, end, measures);
}

// @inline
function fillFor(kind: Loss, output: i32, parameter: f32, start: i32, end: i32, measures: Span<v128>): void {
  const one = f32x4.splat(1);
  const setting = f32x4.splat(parameter);
  const ownScores = rawScores.from(output * outputStride);
  const ownChances = probabilities.from(output * outputStride);
  let sums = f64x2.splat(0);
  let largest = f32x4.splat(0);
  let squares = f32x4.splat(0);
  let row = start;
  do {
    const score = ownScores.address(row);
    const target = targets.address(row);
    let gradient: v128;
    let hessian = one;
    if (kind == Loss.Logistic) {
      // Seen from the true class, so that a confident row's small gradient keeps its digits.
      const sign = f32x4.sub(one, f32x4.mul(load4(target), f32x4.splat(2)));
      const odds = exp4(f32x4.mul(load4(score), sign));
      const right = f32x4.div(one, f32x4.add(one, odds));
      const wrong = f32x4.mul(odds, right);
      gradient = f32x4.mul(wrong, sign);
      hessian = f32x4.mul(wrong, right);
    } else if (kind == Loss.Softmax) {
      const chance = v128.load(ownChances.address(row));
      gradient = f32x4.sub(chance, v128.and(one, f32x4.eq(load4(target), f32x4.splat(f32(output)))));
      hessian = f32x4.mul(f32x4.mul(chance, f32x4.sub(one, chance)), setting);
    } else if (kind == Loss.Tweedie) {
      const seen = f32x4.mul(load4(target), exp4(f32x4.mul(load4(score), f32x4.splat(1 - parameter))));
      const expected = exp4(f32x4.mul(load4(score), f32x4.splat(2 - parameter)));
      gradient = f32x4.sub(expected, seen);
      hessian = f32x4.add(
        f32x4.mul(expected, f32x4.splat(2 - parameter)),
        f32x4.mul(seen, f32x4.splat(parameter - 1)),
      );
    } else {
      gradient = errors4(score, target);
      if (kind == Loss.Huber) gradient = f32x4.pmin(f32x4.pmax(gradient, f32x4.neg(setting)), setting);
      if (kind == Loss.Quantile)
        gradient = f32x4.sub(v128.and(one, f32x4.gt(gradient, f32x4.splat(0))), setting);
    }
    if (isWeighted) {
      const weight = load4(weights.address(row));
      gradient = f32x4.mul(gradient, weight);
      hessian = f32x4.mul(hessian, weight);
    }
    const inside = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - row));
    gradient = v128.and(gradient, inside);
    hessian = v128.and(hessian, inside);
    const front = v128.shuffle<u32>(gradient, hessian, 0, 4, 1, 5);
    const back = v128.shuffle<u32>(gradient, hessian, 2, 6, 3, 7);
    v128.store(gradients.address(row), front);
    v128.store(gradients.address(row), back, 16);
    const pairs = f32x4.add(f32x4.abs(front), f32x4.abs(back));
    const all = f32x4.add(pairs, v128.shuffle<u64>(pairs, pairs, 1, 0));
    sums = f64x2.add(sums, f64x2.promote_low_f32x4(all));
    largest = f32x4.pmax(largest, all);
    squares = f32x4.add(squares, f32x4.mul(gradient, gradient));
    row += 4;
  } while (row < end);
  measures[0] = sums;
  measures[1] = f64x2.promote_low_f32x4(largest);
  squares = f32x4.add(squares, v128.shuffle<u64>(squares, squares, 1, 0));
  measures[2] = f64x2.promote_low_f32x4(squares);
}

function losses4(row: i32, parameter: f32): v128 {
  const zero = f32x4.splat(0);
  const score = load4(rawScores.address(row));
  const target = load4(targets.address(row));
  if (loss == Loss.Softmax) {
    let chance = f32x4.splat(1e-30);
    for (let k = 0; k < outputCount; k++) {
      const isClass = f32x4.eq(target, f32x4.splat(f32(k)));
      chance = f32x4.add(chance, v128.and(isClass, v128.load(probabilities.address(k * outputStride + row))));
    }
    return f32x4.neg(log4(chance));
  }
  if (loss == Loss.Logistic) {
    const against = f32x4.sub(score, f32x4.mul(f32x4.add(score, score), target));
    return log4(f32x4.add(f32x4.splat(1), exp4(against)));
  }
  if (loss == Loss.Tweedie)
    return f32x4.sub(expIntegral(score, 2 - parameter), f32x4.mul(target, expIntegral(score, 1 - parameter)));
  const error = errors4(rawScores.address(row), targets.address(row));
  if (loss == Loss.Quantile)
    return f32x4.sub(f32x4.pmax(error, zero), f32x4.mul(error, f32x4.splat(parameter)));
  const size = f32x4.abs(error);
  const squared = loss == Loss.Huber ? f32x4.pmin(size, f32x4.splat(parameter)) : size;
  return f32x4.mul(squared, f32x4.sub(f32x4.add(size, size), squared));
}

/** The integral of exp(rate × x). */
// @inline
function expIntegral(x: v128, rate: f32): v128 {
  return rate == 0 ? x : f32x4.div(exp4(f32x4.mul(x, f32x4.splat(rate))), f32x4.splat(rate));
}

/** The weighted mean loss of rows [start, end), up to terms that no score changes. */
export function meanLoss(parameter: f32, start: i32, end: i32): f64 {
  if (loss == Loss.Softmax) fillProbabilities(start, end);
  let sum = f64x2.splat(0);
  let weight = f64x2.splat(0);
  for (let row = start; row < end; row += 4) {
    const inside = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - row));
    const four = v128.and(inside, losses4(row, parameter));
    const low = v128.and(v128.load(weights.address(row)), i64x2.extend_low_i32x4_s(inside));
    const high = v128.and(v128.load(weights.address(row), 16), i64x2.extend_high_i32x4_s(inside));
    sum = f64x2.add(sum, f64x2.mul(low, f64x2.promote_low_f32x4(four)));
    sum = f64x2.add(sum, f64x2.mul(high, f64x2.promote_low_f32x4(v128.shuffle<u64>(four, four, 1, 1))));
    weight = f64x2.add(weight, f64x2.add(low, high));
  }
  return (
    (f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1)) /
    (f64x2.extract_lane(weight, 0) + f64x2.extract_lane(weight, 1))
  );
}
