import { z } from 'zod';
import { SetupError } from './setup-error.js';

export type Variables = Readonly<Record<string, string | undefined>>;

const MEGABYTE = 2 ** 20;

/** Reads validated values from environment variables. An empty variable counts as unset. */
export class Environment {
  constructor(readonly variables: Variables = process.env) {}

  protected read<Value>(name: string, schema: z.ZodType<Value>, expected: string): Value {
    const result = schema.safeParse(this.variables[name] || undefined);
    // The value stays out of the message, since a URL may hold a password.
    if (!result.success) throw new SetupError(`${name} must be ${expected}.`);
    return result.data;
  }

  protected integer(name: string, fallback: number, min = 1, max = Number.MAX_SAFE_INTEGER): number {
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    const schema = z.coerce.number().int().min(min).max(max).default(fallback);
    return this.read(name, schema, `a whole number ${range}`);
  }

  /** Given in megabytes, returned in bytes. */
  protected megabytes(name: string, fallback: number): number {
    return this.integer(name, Math.floor(fallback)) * MEGABYTE;
  }

  protected text(name: string, fallback: string): string {
    return this.variables[name] || fallback;
  }

  protected choice<const Option extends string>(name: string, options: Option[], fallback: Option): Option {
    return this.read(name, z.literal(options).optional(), `one of ${options.join(', ')}`) ?? fallback;
  }

  protected url(name: string, schemes: string[]): string | undefined {
    const schema = z.string().regex(new RegExp(`^(${schemes.join('|')})://`));
    return this.read(name, schema.optional(), `a URL that starts with ${schemes[0]}://`);
  }
}
