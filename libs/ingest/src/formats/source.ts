import type { Finding } from '#engine/table/finding.js';
import { InputError } from '#engine/table/input-error.js';
import type { RawTable } from '../cells/raw-table.js';
import type { Limits } from '../limits.js';
import type { ReadAs, ReadOptions } from '../options.js';

export interface ReadRequest {
  readonly path: string;
  readonly options: ReadOptions;
  readonly limits: Limits;
  /** The columns that a model needs. They show where the header is, and that every row wants an answer. */
  readonly wanted?: readonly string[];
}

/** An open file of any format. `readAs` and `findings` are complete once it has been read. */
export interface Source {
  /** Cleaned, and never empty, but not always different. */
  readonly names: readonly string[];
  readonly readAs: ReadAs;
  readonly findings: Finding[];
  /** A guess, to reserve room by. */
  readonly expectedRows: number;
  /** Adds the data rows to the table, pausing now and then with its row count. */
  read(into: RawTable): AsyncGenerator<number>;
}

/** Turns whatever a format's library throws into an error for the user. */
export function damaged(kind: string): (error: Error) => never {
  return (error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`The ${kind} cannot be read: ${error.message}. Save it again, or send it as CSV.`);
  };
}
