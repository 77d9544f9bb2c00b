import type { DateOrder } from '#engine/table/table.js';

export type Format = 'delimited' | 'xlsx' | 'parquet' | 'json';

/** Each option overrides what would be detected. */
export interface ReadOptions {
  readonly delimiter?: string;
  readonly quote?: '"' | "'" | 'none';
  readonly decimal?: '.' | ',';
  readonly encoding?: string;
  /** The number of the row that names the columns, from 1; 0 for none. */
  readonly header?: number;
  /** How many rows at the end are not data. */
  readonly footer?: number;
  /** A sheet's name, or its number from 1. */
  readonly sheet?: string;
  /** Anything that shows the order of day, month and year: `dmy`, `MM/DD/YYYY`, `%d.%m.%Y`. */
  readonly dateFormat?: string;
  readonly missing?: readonly string[];
  readonly categorical?: readonly string[];
  readonly numeric?: readonly string[];
  readonly datetime?: readonly string[];
  readonly keepCase?: readonly string[];
}

/** How a file was read, in the terms of the options. */
export interface ReadAs {
  format: Format;
  gzip?: boolean;
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  header?: number;
  footer?: number;
  decimal?: '.' | ',';
  dateFormat?: DateOrder;
}
