import { gather } from '../../table/rows.js';
import { factorise, solveLower, solveUpper } from './cholesky.js';
import type { Design } from './design.js';
import { type SlotMatrix, transposeTimes } from './slot-matrix.js';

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
  const diagonal = transposeTimes(squared(design.matrix(rows)), curvature).map(
    (sum, at) => sum + penalty[at],
  );
  const blocks = design.blocks.filter(({ end }) => end <= Math.cbrt((6 * FACTOR_BUDGET) / width));
  const size = blocks.at(-1)?.end ?? 1;
  const stride = Math.ceil(rows.length / Math.max(FEWEST_SAMPLED_ROWS, SAMPLED_ROWS_PER_SLOT * size));
  const sampled = new Uint32Array(Math.ceil(rows.length / stride)).map((_, at) => at * stride);
  const sample = {
    ...design.matrix(sampled.map((at) => rows[at])),
    slotCount: size,
    partCount: 1 + blocks.length,
  };
  const sums = transposeTimes(pairs(sample), gather(curvature, sampled, width));

  const factors = Array.from({ length: width }, (_, score) => {
    const matrix = new Float64Array(size * size);
    for (let cell = 0; cell < matrix.length; cell++) matrix[cell] = stride * sums[cell * width + score];
    for (let slot = 0; slot < size; slot++) {
      // A rare level or an outlier that the sample missed must not look flat.
      const seen = matrix[slot * size + slot] + penalty[slot * width + score];
      const exact = diagonal[slot * width + score];
      matrix[slot * size + slot] = seen < exact / 2 ? exact : seen;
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

function squared(matrix: SlotMatrix): SlotMatrix {
  const read: SlotMatrix['read'] = (part, start, end, into) => {
    matrix.read(part, start, end, into);
    for (let at = 0; at < end - start; at++) into.entries[at] *= into.entries[at];
  };
  return { rowCount: matrix.rowCount, slotCount: matrix.slotCount, partCount: matrix.partCount, read };
}

/** The products of each row's entries, two by two, in the lower triangle of [slots × slots]. */
function pairs(matrix: SlotMatrix): SlotMatrix {
  const { rowCount, slotCount } = matrix;
  const parts = Array.from({ length: matrix.partCount }, (_, part) => {
    const whole = { slots: new Int32Array(rowCount), entries: new Float64Array(rowCount) };
    matrix.read(part, 0, rowCount, whole);
    return whole;
  });
  const paired = parts.flatMap((later, index) =>
    parts.slice(0, index + 1).map((earlier) => [later, earlier]),
  );
  const read: SlotMatrix['read'] = (part, start, end, { slots, entries }) => {
    const [later, earlier] = paired[part];
    for (let row = start; row < end; row++) {
      slots[row - start] = later.slots[row] * slotCount + earlier.slots[row];
      entries[row - start] = later.entries[row] * earlier.entries[row];
    }
  };
  return { rowCount, slotCount: slotCount ** 2, partCount: paired.length, read };
}
