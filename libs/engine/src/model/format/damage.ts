import type { z } from 'zod';
import { InputError } from '../../table/input-error.js';

/** @param place A JSON pointer, or words where the pointer is not known. */
export function damaged(place: string, fault: string): InputError {
  return new InputError(
    `The model is damaged at ${place || 'its top'}: ${fault}.`,
    place.startsWith('/') ? place : undefined,
  );
}

export function ensure(holds: boolean, place: string, fault: string): asserts holds {
  if (!holds) throw damaged(place, fault);
}

export function parseJsonAt(place: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged(place, `this is not valid JSON (${(error as Error).message})`);
  }
}

export function parseAt<Value>(
  placeOf: (path: string) => string,
  schema: z.ZodType<Value>,
  given: unknown,
): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw damaged(placeOf(path.map((key) => `/${String(key)}`).join('')), message);
}
