/** A share of each diagonal entry, added to it so that collinear columns still factorise. */
const JITTER = 1e-9;

/** Overwrites the lower triangle of a positive semidefinite [size × size] matrix with its factor L. */
export function factorise(matrix: Float64Array, size: number): Float64Array {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const entry = matrix[i * size + j];
      let rest = entry;
      for (let k = 0; k < j; k++) rest -= matrix[i * size + k] * matrix[j * size + k];
      matrix[i * size + j] =
        j < i ? rest / matrix[j * size + j] : Math.sqrt(Math.max(rest, 0) + JITTER * entry || 1);
    }
  }
  return matrix;
}

/** Solves L x = vector, in place. */
export function solveLower(factor: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) vector[i] -= factor[i * size + k] * vector[k];
    vector[i] /= factor[i * size + i];
  }
  return vector;
}

/** Solves Lᵀ x = vector, in place. */
export function solveUpper(factor: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  for (let i = size - 1; i >= 0; i--) {
    vector[i] /= factor[i * size + i];
    for (let k = 0; k < i; k++) vector[k] -= factor[i * size + k] * vector[i];
  }
  return vector;
}
