const rules = new Map<number, Float64Array>();

/** Gauss-Legendre on [0, 1], exact up to degree 4 × pairs − 1. Each pair is two points, then their weights. */
export function quadrature(pairs: number): Float64Array {
  let rule = rules.get(pairs);
  if (!rule) {
    rules.set(pairs, (rule = new Float64Array(4 * pairs)));
    for (let pair = 0; pair < pairs; pair++) {
      const { root, slope } = legendreRoot(2 * pairs, pair);
      const weight = 1 / ((1 - root * root) * slope * slope);
      rule.set([(1 - root) / 2, (1 + root) / 2, weight, weight], 4 * pair);
    }
  }
  return rule;
}

function legendreRoot(degree: number, index: number): { root: number; slope: number } {
  let root = Math.cos((Math.PI * (index + 0.75)) / (degree + 0.5));
  let slope = 0;
  for (let step = 0; step < 8; step++) {
    let [lower, value] = [1, root];
    for (let k = 2; k <= degree; k++)
      [lower, value] = [value, ((2 * k - 1) * root * value - (k - 1) * lower) / k];
    slope = (degree * (root * value - lower)) / (root * root - 1);
    root -= value / slope;
  }
  return { root, slope };
}
