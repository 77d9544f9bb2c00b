/** 0, 1, … count − 1. */
export function allRows(count: number): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** The values of the given rows, in their order, from an array of [rows × width]. */
export function gather(values: Float64Array, rows: Uint32Array, width = 1): Float64Array {
  const gathered = new Float64Array(rows.length * width);
  for (let i = 0; i < rows.length; i++) {
    for (let k = 0; k < width; k++) gathered[i * width + k] = values[rows[i] * width + k];
  }
  return gathered;
}
