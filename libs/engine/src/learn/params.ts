import type { z } from 'zod';
import type { ProblemShape } from './learner.js';

export type ParamValue = number | string | boolean | null | Readonly<Record<string, number>>;
export type Params = Readonly<Record<string, ParamValue>>;

export interface ParamSpec<Value extends ParamValue = ParamValue> {
  readonly description: string;
  /** One value. Lists and ranges of values belong to the search. */
  readonly schema: z.ZodType<Value>;
  /** A function gets the values that the user gave. */
  readonly default: Value | ((problem: ProblemShape, given: Params) => Value);
  /** What a range of this parameter draws. Without it, the parameter takes no range. */
  readonly range?: 'integer' | 'real';
}

export type ParamSpecs = Readonly<Record<string, ParamSpec>>;

/** The complete settings that a set of declarations describes. */
export type ParamsOf<Specs extends ParamSpecs> = {
  readonly [Name in keyof Specs]: z.infer<Specs[Name]['schema']>;
};

export function withDefaults(specs: ParamSpecs, given: Params, problem: ProblemShape): Params {
  const fallback = (spec: ParamSpec): ParamValue =>
    typeof spec.default === 'function' ? spec.default(problem, given) : spec.default;
  return Object.fromEntries(
    Object.entries(specs).map(([name, spec]) => [
      name,
      Object.hasOwn(given, name) ? given[name] : fallback(spec),
    ]),
  );
}
