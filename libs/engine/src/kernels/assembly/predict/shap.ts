// TreeSHAP as an integral. Let a path's player j have z, the share of training weight that passes its
// questions, and o, 1 if the row passes them and else 0. With f(j) = z (1 − t) + o t, a leaf gives
//
//   value × (o − z) × ∫₀¹ Π f(other players) dt
//
// to each player. The integrand is a polynomial, so Gauss-Legendre quadrature is exact. One pass down
// multiplies the factors and one pass up sums the leaves, at two points t at a time.

/** What an edge is to a row. Its record holds a factor and a credit for each of the three. */
const FAILED_EARLIER: usize = 0;
const FAILED_HERE: usize = 1;
const PASSED: usize = 2;
const CASE_BYTES: usize = 32;
const EDGE_BYTES: usize = 3 * CASE_BYTES;
/** A split is four integers: its node, its left child, its player, and that player's edge above it. */
const SPLIT_BYTES: usize = 16;

/**
 * Fills `edges` [nodes] for two points and their weights. `shares` [nodes] holds z below each node's
 * edge. The root's is 1, and stands for "no edge above".
 */
export function prepareEdges(
  splits: usize,
  splitCount: usize,
  shares: usize,
  points: usize,
  edges: usize,
): void {
  const one = f64x2.splat(1);
  const t = v128.load(points);
  const weight = v128.load(points, 16);
  const rest = f64x2.sub(one, t);
  const failedTerm = f64x2.neg(f64x2.div(one, rest));
  for (let split = splits; split < splits + splitCount * SPLIT_BYTES; split += SPLIT_BYTES) {
    const left = load<usize>(split, 4);
    const shareAbove = v128.load64_splat(shares + (load<usize>(split, 12) << 3));
    const factorAbove = f64x2.add(f64x2.mul(shareAbove, rest), t);
    const termAbove = f64x2.div(f64x2.sub(one, shareAbove), factorAbove);
    for (let child = left; child <= left + 1; child++) {
      const edge = edges + child * EDGE_BYTES;
      const share = v128.load64_splat(shares + (child << 3));
      const failed = f64x2.mul(share, rest);
      const passed = f64x2.add(failed, t);
      const passedTerm = f64x2.div(f64x2.sub(one, share), passed);
      storeCase(edge, FAILED_EARLIER, f64x2.div(share, shareAbove), f64x2.splat(0));
      storeCase(
        edge,
        FAILED_HERE,
        f64x2.div(failed, factorAbove),
        f64x2.mul(weight, f64x2.sub(failedTerm, termAbove)),
      );
      storeCase(
        edge,
        PASSED,
        f64x2.div(passed, factorAbove),
        f64x2.mul(weight, f64x2.sub(passedTerm, termAbove)),
      );
    }
  }
}

function storeCase(edge: usize, which: usize, factor: v128, credit: v128): void {
  v128.store(edge + which * CASE_BYTES, factor);
  v128.store(edge + which * CASE_BYTES, credit, 16);
}

/**
 * Adds `scales` [rows] times the tree's contributions to `out` [rows × players].
 * @param wentLeft [splits × rows], 1 or 0.
 * @param values [nodes]. A leaf's value, and 1 for a split.
 * @param cases [nodes] of scratch bytes.
 * @param products [nodes] of scratch vectors.
 */
export function explainRows(
  splits: usize,
  splitCount: usize,
  edges: usize,
  values: usize,
  wentLeft: usize,
  scales: usize,
  rows: usize,
  cases: usize,
  products: usize,
  out: usize,
  players: usize,
): void {
  const end = splits + splitCount * SPLIT_BYTES;
  store<u8>(cases, PASSED);
  for (let row: usize = 0; row < rows; row++) {
    const scale = load<f64>(scales + (row << 3));
    if (scale == 0) continue;
    v128.store(products, f64x2.splat(scale));
    for (let split = splits, side = wentLeft + row; split < end; split += SPLIT_BYTES, side += rows) {
      const product = v128.load(products + (load<usize>(split) << 4));
      const left = load<usize>(split, 4);
      const open = usize(load<u8>(cases + load<usize>(split, 12))) >> 1;
      const isLeft = usize(load<u8>(side));
      descend(left, open << isLeft, product, edges, values, cases, products);
      descend(left + 1, open << (isLeft ^ 1), product, edges, values, cases, products);
    }
    const contributions = out + ((row * players) << 3);
    for (let split = end - SPLIT_BYTES; split >= splits; split -= SPLIT_BYTES) {
      const left = load<usize>(split, 4);
      const leftSum = v128.load(products + (left << 4));
      const rightSum = v128.load(products + (left << 4), 16);
      v128.store(products + (load<usize>(split) << 4), f64x2.add(leftSum, rightSum));
      const credit = f64x2.add(
        f64x2.mul(leftSum, creditOf(left, edges, cases)),
        f64x2.mul(rightSum, creditOf(left + 1, edges, cases)),
      );
      const cell = contributions + (load<usize>(split, 8) << 3);
      store<f64>(cell, load<f64>(cell) + f64x2.extract_lane(credit, 0) + f64x2.extract_lane(credit, 1));
    }
  }
}

// @inline
function descend(
  node: usize,
  which: usize,
  above: v128,
  edges: usize,
  values: usize,
  cases: usize,
  products: usize,
): void {
  const factor = v128.load(edges + node * EDGE_BYTES + which * CASE_BYTES);
  store<u8>(cases + node, which);
  v128.store(
    products + (node << 4),
    f64x2.mul(above, f64x2.mul(factor, v128.load64_splat(values + (node << 3)))),
  );
}

// @inline
function creditOf(node: usize, edges: usize, cases: usize): v128 {
  return v128.load(edges + node * EDGE_BYTES + usize(load<u8>(cases + node)) * CASE_BYTES, 16);
}
