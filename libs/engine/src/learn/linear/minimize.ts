/** A convex function at one point. */
export interface Evaluation {
  readonly value: number;
  readonly gradient: Float64Array;
  /** Builds a function that divides a gradient by an approximate Hessian at this point. */
  readonly precondition: () => (gradient: Float64Array) => Float64Array;
}

export interface Stopping {
  /** Ends once the next step promises less than this share of the starting value. */
  readonly tolerance: number;
  /** Whether the Hessian is the same everywhere. */
  readonly quadratic?: boolean;
  readonly shouldStop?: () => boolean;
}

const MAX_STEPS = 200;
const MAX_HALVINGS = 40;
const REMEMBERED_STEPS = 10;
/** The curvature changes most in the first steps. */
const REFRESH_AT = new Set([2, 4, 7, 12, 20, 40, 80]);

interface PastStep {
  readonly moved: Float64Array;
  readonly turned: Float64Array;
  readonly bend: number;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** a + factor × b */
function along(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  const sum = new Float64Array(a.length);
  for (let at = 0; at < a.length; at++) sum[at] = a[at] + factor * b[at];
  return sum;
}

/** Preconditioned L-BFGS with a backtracking line search. */
export function minimize(
  evaluate: (point: Float64Array) => Evaluation,
  start: Float64Array,
  { tolerance, quadratic, shouldStop }: Stopping,
): { point: Float64Array; interrupted: boolean } {
  let point = start;
  let here = evaluate(point);
  let divide = here.precondition();
  let past: PastStep[] = [];
  const negligible = tolerance * Math.abs(here.value);
  for (let step = 0; step < MAX_STEPS; step++) {
    if (!quadratic && REFRESH_AT.has(step)) [divide, past] = [here.precondition(), past.slice(0, 1)];
    const uphill = quasiNewtonStep(here.gradient, past, divide);
    const promised = dot(uphill, here.gradient);
    if (!(promised > negligible)) break;
    if (shouldStop?.()) return { point, interrupted: true };

    let length = 1;
    let next = evaluate(along(point, -length, uphill));
    for (let halvings = 0; !(next.value <= here.value - 1e-4 * length * promised); halvings++) {
      if (halvings === MAX_HALVINGS) return { point, interrupted: false };
      length /= 2;
      next = evaluate(along(point, -length, uphill));
    }
    const moved = uphill.map((value) => -length * value);
    const turned = along(next.gradient, -1, here.gradient);
    const bend = dot(moved, turned);
    if (bend > 0) past = [{ moved, turned, bend }, ...past].slice(0, REMEMBERED_STEPS);
    point = along(point, 1, moved);
    here = next;
  }
  return { point, interrupted: false };
}

/** The two-loop recursion. `past` is newest first. */
function quasiNewtonStep(
  gradient: Float64Array,
  past: readonly PastStep[],
  divide: (gradient: Float64Array) => Float64Array,
): Float64Array {
  let vector = gradient;
  const shares = past.map(({ moved, turned, bend }) => {
    const share = dot(moved, vector) / bend;
    vector = along(vector, -share, turned);
    return share;
  });
  vector = divide(vector);
  if (past.length > 0) {
    const scale = past[0].bend / dot(past[0].turned, divide(past[0].turned));
    vector = vector.map((value) => scale * value);
  }
  return past.reduceRight(
    (sum, { moved, turned, bend }, at) => along(sum, shares[at] - dot(turned, sum) / bend, moved),
    vector,
  );
}
