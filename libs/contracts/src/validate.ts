import type { z } from 'zod';
import { InputError, unknownName } from '#engine/table/input-error.js';

const MAX_REPORTED_ERRORS = 20;

export interface FieldError {
  pointer: string;
  detail: string;
}

/** One or more fields are wrong. */
export class InvalidFieldsError extends InputError {
  constructor(readonly errors: FieldError[]) {
    super(errors.map(({ detail }) => detail).join(' '), errors[0].pointer);
  }
}

function toPointer(path: PropertyKey[]): string {
  return path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

function suggestChoice(given: unknown, options: readonly unknown[]): string {
  const names = options.filter((option) => typeof option === 'string');
  const hint = typeof given === 'string' ? `${unknownName('such choice as', given, names).message} ` : '';
  return `${hint}Use one of ${options.map((option) => JSON.stringify(option)).join(', ')}`;
}

/** Words the issues that need the schema at hand. Zod words the others. */
function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys((issue.inst as Partial<z.ZodObject> | undefined)?.shape ?? {});
    return unknownName('field', issue.keys[0], known).message;
  }
  if (issue.input === undefined) return 'This field is required';
  if (issue.code === 'invalid_value') return suggestChoice(issue.input, issue.values);
  if (issue.code === 'invalid_union' && issue.discriminator && Array.isArray(issue.options)) {
    return suggestChoice((issue.input as Record<string, unknown>)[issue.discriminator], issue.options);
  }
  return undefined;
}

function toFieldErrors(issue: z.core.$ZodIssue, parent: PropertyKey[] = []): FieldError[] {
  const path = [...parent, ...issue.path];
  let message = issue.message;
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    // The alternative of the right type is the one that the user meant.
    const meant = issue.errors.find(([first]) => first.code !== 'invalid_type' || first.path.length > 0);
    if (meant) return meant.slice(0, MAX_REPORTED_ERRORS).flatMap((inner) => toFieldErrors(inner, path));
    const types = issue.errors.map(([first]) => (first as z.core.$ZodIssueInvalidType).expected);
    if (message === 'Invalid input') message = `Invalid input: expected ${[...new Set(types)].join(' or ')}`;
  }
  const field = path.length > 0 ? `${path.map(String).join('.')}: ` : '';
  const pointer = toPointer(issue.code === 'unrecognized_keys' ? [...path, issue.keys[0]] : path);
  return [{ pointer, detail: `${field}${message}${/[.?]$/.test(message) ? '' : '.'}` }];
}

/** Parses what a user gave, or throws an InputError that names each field at fault. */
export function validate<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given, { error: describeIssue });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MAX_REPORTED_ERRORS);
  throw new InvalidFieldsError(issues.flatMap((issue) => toFieldErrors(issue)));
}
