import { gradients } from './histogram';
import { isWeighted, outputStride, rawScores } from './losses';
import { Span } from './span';
import { rows, weights } from './table';

// @inline
function gradientPair(row: u32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(gradients.address(row)));
}

/** Writes (Σ gradient, Σ hessian) of rows[start, end) in double precision. */
export function sumGradients(start: i32, end: i32, sums: Span<v128>): void {
  const order = rows;
  let even = f64x2.splat(0);
  let odd = even;
  let i = start;
  for (; i + 2 <= end; i += 2) {
    even = f64x2.add(even, gradientPair(order[i]));
    odd = f64x2.add(odd, gradientPair(order[i + 1]));
  }
  if (i < end) even = f64x2.add(even, gradientPair(order[i]));
  sums[0] = f64x2.add(even, odd);
}

/** Writes (Σ weight, Σ gradient² / weight) of rows[start, end), which give the gradients' variance. */
export function sumSquares(start: i32, end: i32, sums: Span<v128>): void {
  let weight: f64 = 0;
  let squares: f64 = 0;
  for (let i = start; i < end; i++) {
    const gradient = f64(load<f32>(gradients.address(rows[i])));
    weight += isWeighted ? weights[rows[i]] : 1;
    squares += isWeighted ? (gradient * gradient) / weights[rows[i]] : gradient * gradient;
  }
  sums[0] = f64x2(weight, squares);
}

/** Writes (Σ |gradient|, Σ hessian) and (max |gradient|, max hessian) of rows[start, end). */
export function measureGradients(start: i32, end: i32, sums: Span<v128>): void {
  const order = rows;
  const source = gradients;
  let sum = f64x2.splat(0);
  let largest = f32x4.splat(0);
  for (let i = start; i < end; i++) {
    const sizes = f32x4.abs(v128.load64_zero(source.address(order[i])));
    sum = f64x2.add(sum, f64x2.promote_low_f32x4(sizes));
    largest = f32x4.pmax(largest, sizes);
  }
  sums[0] = sum;
  sums[1] = f64x2.promote_low_f32x4(largest);
}

/** Adds a leaf's value to one raw score of rows[start, end). */
export function addToScores(output: i32, start: i32, end: i32, value: f64): void {
  const order = rows;
  const target = rawScores.from(output * outputStride);
  for (let i = start; i < end; i++) target[order[i]] += value;
}
