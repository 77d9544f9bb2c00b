import { InputError, TooLargeError } from '#engine/table/input-error.js';

export interface ThreadCall {
  moduleUrl: string;
  name: string;
  input: unknown;
}

/** Cloning an error keeps neither its class nor its fields, so they travel as plain data. */
export interface PackedError {
  name: string;
  message: string;
  stack?: string;
  code?: unknown;
  severity?: string;
  pointer?: string;
}

export type ThreadReply = { value: unknown } | { error: PackedError };

export function packError(cause: unknown): PackedError {
  const error = cause instanceof Error ? cause : new Error(String(cause));
  const { name, message, stack, code, severity, pointer } = error as PackedError;
  // A subclass of the input errors arrives as the nearest one that both sides know.
  const known = [TooLargeError, InputError].find((type) => error instanceof type);
  return { name: known?.name ?? name, message, stack, code, severity, pointer };
}

export function unpackError(packed: PackedError): Error {
  const type = [TooLargeError, InputError].find(({ name }) => name === packed.name) ?? Error;
  return Object.assign(new type(packed.message), packed);
}
