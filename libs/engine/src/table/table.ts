/** Arrays may sit on a SharedArrayBuffer so that threads share them. Nothing writes to them. */
export interface NumberColumn {
  readonly name: string;
  readonly type: 'number' | 'datetime';
  /** [rows]. Finite, or NaN for missing. Dates are seconds since the epoch, in UTC. */
  readonly values: Float64Array;
}

export interface CategoryColumn {
  readonly name: string;
  readonly type: 'category' | 'text';
  /** The distinct values, sorted by code unit. */
  readonly levels: readonly string[];
  /** [rows]. An index into `levels`, or MISSING_CODE. */
  readonly codes: Int32Array;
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
