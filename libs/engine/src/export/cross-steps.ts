/**
 * Takes in one operand of a cross. With `state` starting at 0 and `index` the operand's place in
 * `values`, the next state is the place of (state × values.length + index) in `pairs`. Both ascend.
 */
export interface CrossStep {
  readonly values: Float64Array;
  readonly pairs: Float64Array;
}

/** A cross as look-ups of single numbers. `codes` has the category of each final state. */
export function crossSteps(keys: Float64Array, width: number): { steps: CrossStep[]; codes: Float64Array } {
  let states: Float64Array = new Float64Array(keys.length / width);
  const steps = Array.from({ length: width }, (_, operand) => {
    const values = ranked(states.map((_, code) => keys[code * width + operand]));
    const pairs = ranked(states.map((state, code) => state * values.distinct.length + values.ranks[code]));
    states = pairs.ranks;
    return { values: values.distinct, pairs: pairs.distinct };
  });
  const codes = new Float64Array(steps[width - 1].pairs.length);
  for (let code = states.length - 1; code >= 0; code--) codes[states[code]] = code;
  return { steps, codes };
}

function ranked(numbers: Float64Array): { distinct: Float64Array; ranks: Float64Array } {
  const distinct = Float64Array.from(new Set(numbers)).sort();
  const rankOf = new Map(Array.from(distinct, (value, rank) => [value, rank]));
  return { distinct, ranks: numbers.map((value) => rankOf.get(value) ?? NaN) };
}
