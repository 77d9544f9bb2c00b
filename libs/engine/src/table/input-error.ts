import { closest } from 'fastest-levenshtein';

/** A fault in what the user gave. Its message names the cause and the way out. */
export class InputError extends Error {
  override readonly name: string = 'InputError';

  /** @param pointer The JSON pointer of the field at fault, such as `/cv/folds`. */
  constructor(
    message: string,
    readonly pointer?: string,
  ) {
    super(message);
  }
}

/** The input is past a stated limit on size. */
export class TooLargeError extends InputError {
  override readonly name: string = 'TooLargeError';
}

const LONGEST_COMPARED_NAME = 200;

/** @param kind What the name should have been, such as "column". */
export function unknownName(
  kind: string,
  name: string,
  known: readonly string[],
  pointer?: string,
): InputError {
  const shown = name.slice(0, LONGEST_COMPARED_NAME);
  const hint = known.length > 0 ? ` Did you mean "${closest(shown, known)}"?` : '';
  return new InputError(`There is no ${kind} "${shown}".${hint}`, pointer);
}
