import { z } from 'zod';
import type { ParamSpec, ParamValue } from '../../learn/params.js';
import { InputError } from '../../table/input-error.js';
import { shorten } from '../../table/profile.js';
import type { Domain } from '../search/strategy.js';
import { describeValues } from './describe-values.js';

const LONGEST_SHOWN_VALUE = 100;
const rangeSchema = z.strictObject({ min: z.number(), max: z.number(), log: z.boolean().default(false) });

export interface Param {
  readonly name: string;
  readonly spec: ParamSpec;
  readonly pointer: string;
}

function accepts({ schema }: ParamSpec, value: unknown): boolean {
  // zod skips the key `__proto__`, so its value is checked under another.
  const hidden = Object.getOwnPropertyDescriptor(Object(value), '__proto__');
  return schema.safeParse(hidden ? { ...(value as object), '': hidden.value as unknown } : value).success;
}

/** The value itself is kept, not zod's copy, which would lose a column or class called `__proto__`. */
function checked({ name, spec }: Param, value: unknown, pointer: string): ParamValue {
  if (accepts(spec, value)) return value as ParamValue;
  const shown = shorten(JSON.stringify(value), LONGEST_SHOWN_VALUE);
  throw new InputError(`${name} cannot be ${shown}. It takes ${describeValues(spec)}.`, pointer);
}

function readRange(param: Param, given: object): Domain {
  const { name, spec, pointer } = param;
  const range = rangeSchema.safeParse(given).data;
  if (!range || range.min >= range.max || (range.log && range.min <= 0)) {
    throw new InputError(
      `A range of ${name} is {min, max, log?}, with min below max, and above 0 on a log scale.`,
      pointer,
    );
  }
  const { min, max } = range;
  checked(param, min, `${pointer}/min`);
  checked(param, max, `${pointer}/max`);
  // Some parameters are a share up to 1 and a count above it.
  const takesFractions = accepts(spec, max - Math.min(0.5, (max - min) / 2));
  if (!takesFractions && !Number.isInteger(min)) {
    throw new InputError(`A range of ${name} must lie within shares or within counts.`, pointer);
  }
  return { ...range, integer: !takesFractions };
}

/** Reads a value, a list of values or a range. */
export function readDomain(param: Param, given: unknown): Domain {
  const { name, spec, pointer } = param;
  if (Array.isArray(given)) {
    if (given.length === 0) throw new InputError(`The list for ${name} is empty. Give it a value.`, pointer);
    const values = given.map((value, index) => checked(param, value, `${pointer}/${index}`));
    return { values: [...new Map(values.map((value) => [JSON.stringify(value), value])).values()] };
  }
  if (spec.range && typeof given === 'object' && given !== null && ('min' in given || 'max' in given)) {
    return readRange(param, given);
  }
  return { values: [checked(param, given, pointer)] };
}
