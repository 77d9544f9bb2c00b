// Sends rows down trees too large to scan, eight at a time. The eight do not wait for each other and
// no step branches on its answer, so the processor overlaps their cache misses.

/** A node is a threshold, where its column starts, and the address of its left child with flags in the low bits. */
export const NODE_BYTES: usize = 16;
export const MISSING_LEFT: usize = 1;
export const CATEGORY: usize = 2;
export const FLAGS: usize = 3;

/** Packs one tree's arrays into `nodes`. A leaf becomes a question that leads back to itself. */
export function packTree(
  feature: usize,
  kind: usize,
  threshold: usize,
  left: usize,
  count: usize,
  columnBytes: usize,
  sets: usize,
  nodes: usize,
): void {
  for (let index: usize = 0; index < count; index++) {
    const node = nodes + index * NODE_BYTES;
    const column = load<i32>(feature + (index << 2));
    const isLeaf = column < 0;
    const flags = select<usize>(MISSING_LEFT, load<u8>(kind + index), isLeaf);
    const bound = load<f64>(threshold + (index << 3));
    store<f64>(node, select<f64>(Infinity, bound, isLeaf));
    if (flags == CATEGORY) store<usize>(node, sets + (usize(bound) << 2));
    store<usize>(node, select<usize>(0, usize(column) * columnBytes, isLeaf), 8);
    store<usize>(
      node,
      select<usize>(node, nodes + load<usize>(left + (index << 2)) * NODE_BYTES, isLeaf) | flags,
      12,
    );
  }
}

/** Where the codes of all sets start; a set's two bounds count from here. */
export let setCodes: usize = 0;

export function isInSet(bounds: usize, value: f64): usize {
  let at = setCodes + (load<usize>(bounds) << 2);
  let span = load<usize>(bounds, 4) - load<usize>(bounds);
  if (span == 0 || isNaN(value)) return 0;
  const code = i32(value);
  for (; span > 1; span -= span >> 1)
    at += ((span >> 1) << 2) & -usize(load<i32>(at + ((span >> 1) << 2)) <= code);
  return usize(load<i32>(at) == code);
}

// @inline
function step(node: usize, cell: usize): usize {
  const link = load<usize>(node, 12);
  const value = load<f64>(cell + load<usize>(node, 8));
  let goesRight = usize(value > load<f64>(node)) | (usize(value != value) & ~link);
  if (link & CATEGORY) goesRight = isInSet(load<usize>(node), value) ^ 1;
  return (link & ~FLAGS) + goesRight * NODE_BYTES;
}

/** Writes each row's leaf, counted from the root. `values` is [features × rows], and rows come in eights. */
export function findLeaves(root: usize, codes: usize, values: usize, rows: usize, leaves: usize): void {
  setCodes = codes;
  for (let cell = values; cell < values + (rows << 3); cell += 64, leaves += 32) {
    let a = root,
      b = root,
      c = root,
      d = root,
      e = root,
      f = root,
      g = root,
      h = root;
    let before: usize;
    do {
      // A child lies after its parent, so the sum stands still only when all have arrived.
      before = a + b + c + d + e + f + g + h;
      a = step(a, cell);
      b = step(b, cell + 8);
      c = step(c, cell + 16);
      d = step(d, cell + 24);
      e = step(e, cell + 32);
      f = step(f, cell + 40);
      g = step(g, cell + 48);
      h = step(h, cell + 56);
    } while (a + b + c + d + e + f + g + h != before);
    v128.store(
      leaves,
      i32x4.shr_u(i32x4.sub(i32x4(i32(a), i32(b), i32(c), i32(d)), i32x4.splat(i32(root))), 4),
    );
    v128.store(
      leaves,
      i32x4.shr_u(i32x4.sub(i32x4(i32(e), i32(f), i32(g), i32(h)), i32x4.splat(i32(root))), 4),
      16,
    );
  }
}
