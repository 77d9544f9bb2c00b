import { factorise, solveLower, solveUpper } from './cholesky.js';
import type { Design } from './design.js';

/** The multiplications that may go into factorising, over all raw scores. */
const FACTOR_BUDGET = 4e6;
const SAMPLED_ROWS_PER_SLOT = 10;
const FEWEST_SAMPLED_ROWS = 2000;

/**
 * Divides a gradient by an approximate Hessian: for each raw score, a full matrix over the leading
 * slots, estimated on a sample of rows, and the exact diagonal beyond them. On a small table with one
 * raw score, that is Newton's method.
 * @param curvature [rows × width]
 * @param penalty [slots × width]
 */
export function preconditioner(
  design: Design,
  rows: Uint32Array,
  curvature: Float64Array,
  penalty: Float64Array,
): (gradient: Float64Array) => Float64Array {
  const width = curvature.length / rows.length;
  const diagonal = design.transposeTimes(curvature, rows, true).map((sum, at) => sum + penalty[at]);
  const sample = sampleLeadingBlocks(design, rows, Math.cbrt((6 * FACTOR_BUDGET) / width));
  const { size, stride, perRow, slots, entries } = sample;

  const factors = Array.from({ length: width }, (_, score) => {
    const matrix = new Float64Array(size * size);
    for (let start = 0, at = 0; start < slots.length; start += perRow, at += stride) {
      const weight = stride * curvature[at * width + score];
      for (let i = start; i < start + perRow; i++) {
        const line = slots[i] * size;
        const factor = weight * entries[i];
        for (let j = start; j <= i; j++) matrix[line + slots[j]] += factor * entries[j];
      }
    }
    for (let slot = 0; slot < size; slot++) {
      // A rare level or an outlier that the sample missed must not look flat.
      const sampled = matrix[slot * size + slot] + penalty[slot * width + score];
      const exact = diagonal[slot * width + score];
      matrix[slot * size + slot] = sampled < exact / 2 ? exact : sampled;
    }
    return factorise(matrix, size);
  });

  return (gradient) => {
    const step = gradient.map((value, at) => value / (diagonal[at] || 1));
    const leading = new Float64Array(size);
    factors.forEach((factor, score) => {
      for (let slot = 0; slot < size; slot++) leading[slot] = gradient[slot * width + score];
      solveUpper(factor, solveLower(factor, leading));
      for (let slot = 0; slot < size; slot++) step[slot * width + score] = leading[slot];
    });
    return step;
  };
}

/** Every `stride`th row's entries in the first `size` slots, as [sampled rows × perRow]. */
interface Sample {
  readonly size: number;
  readonly stride: number;
  readonly perRow: number;
  readonly slots: Int32Array;
  readonly entries: Float64Array;
}

function sampleLeadingBlocks(design: Design, rows: Uint32Array, mostSlots: number): Sample {
  const blocks = design.blocks.filter((block) => block.end <= mostSlots);
  const size = blocks.at(-1)?.end ?? 1;
  const stride = Math.ceil(rows.length / Math.max(FEWEST_SAMPLED_ROWS, SAMPLED_ROWS_PER_SLOT * size));
  const sampled = new Uint32Array(Math.ceil(rows.length / stride)).map((_, at) => rows[at * stride]);
  const perRow = blocks.length + 1;
  const slots = new Int32Array(sampled.length * perRow);
  const entries = new Float64Array(sampled.length * perRow).fill(1);
  blocks.forEach((block, index) => {
    const read = design.read(block, sampled);
    for (let at = 0; at < sampled.length; at++) {
      slots[at * perRow + index + 1] = read.slots[at];
      entries[at * perRow + index + 1] = read.entries[at];
    }
  });
  return { size, stride, perRow, slots, entries };
}
