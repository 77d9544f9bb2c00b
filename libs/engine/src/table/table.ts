/** The order of day, month and year in a date such as 03/04/21. */
export type DateOrder = 'dmy' | 'mdy' | 'ymd';

/** How a column was written. A model remembers it, so that a cell reads the same alone or in any file. */
export interface Spelling {
  /** The decimal mark in a number that could be read both ways, such as 1,234. A point if absent. */
  readonly decimal?: '.' | ',';
  /** The other mark was seen grouping thousands. */
  readonly grouped?: boolean;
  /** What followed every number, such as "kg". */
  readonly unit?: string;
  readonly dateOrder?: DateOrder;
  /** Words that counted as missing, beyond the usual ones. */
  readonly missing?: readonly string[];
  /** Words that differ only in case are different categories. */
  readonly keepCase?: boolean;
}

/** Arrays may sit on a SharedArrayBuffer so that threads share them. Nothing writes to them. */
export interface NumberColumn {
  readonly name: string;
  readonly type: 'number' | 'datetime';
  /** [rows]. Finite, or NaN for missing. Dates are seconds since the epoch, in UTC. */
  readonly values: Float64Array;
  readonly spelling?: Spelling;
}

export interface CategoryColumn {
  readonly name: string;
  readonly type: 'category' | 'text';
  /** The distinct values, sorted by code unit, unless they are tens of thousands of texts. */
  readonly levels: readonly string[];
  /** [rows]. An index into `levels`, or MISSING_CODE. */
  readonly codes: Int32Array;
  readonly spelling?: Spelling;
}

export type Column = NumberColumn | CategoryColumn;
export type ColumnType = Column['type'];

export interface Table {
  readonly rowCount: number;
  readonly columns: readonly Column[];
}

export const MISSING_CODE = -1;

export function holdsNumbers(column: Column): column is NumberColumn {
  return column.type === 'number' || column.type === 'datetime';
}
