import { z } from 'zod';
import type { ColumnProfile } from '#engine/table/profile.js';
import { findingSchema, nameSchema, pageSchema, repeatable, timestampSchema } from './common.js';

const LAST_HEADER_ROW = 10_000;
const DELIMITER_NAMES = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
]);

const rowNumber = z.coerce.number().int().min(0).max(LAST_HEADER_ROW);
const names = (description: string): z.ZodOptional<z.ZodType<string[]>> =>
  repeatable(z.string()).optional().describe(`${description} Repeat it for more.`);

/** What any file may need, whether it is uploaded or sent for prediction. */
export const fileOptionsSchema = z.strictObject({
  delimiter: z
    .string()
    .regex(/^[^\r\n"']{1,5}$/, 'Give a character such as ; or the word tab')
    .overwrite((given) => DELIMITER_NAMES.get(given) ?? given)
    .optional()
    .describe('What stands between cells: a character, `tab` or `space`.'),
  quote: z.enum(['"', "'", 'none']).optional().describe('What encloses a cell. A double quote by default.'),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark in numbers such as 1,234.'),
  encoding: z.string().max(40).optional().describe('Such as `UTF-8` or `windows-1252`.'),
  header: rowNumber.optional().describe('The row that names the columns, from 1; 0 for none.'),
  footer: rowNumber.optional().describe('How many rows at the end are totals or notes.'),
  sheet: z.string().optional().describe("A sheet's name, or its number from 1."),
  dateFormat: z
    .string()
    .max(40)
    .optional()
    .describe('The order in dates such as 03/04/21: `dmy`, `mdy`, `ymd`, or a pattern such as `DD/MM/YYYY`.'),
  missing: names('A word or number that means missing, in every column.'),
});
export type FileOptions = z.infer<typeof fileOptionsSchema>;

export const readOptionsSchema = fileOptionsSchema.extend({
  categorical: names('A column to read as categories.'),
  numeric: names('A column to read as numbers.'),
  datetime: names('A column to read as dates.'),
  keepCase: names('A column in which `yes` and `Yes` are different categories.'),
});

export const uploadQuerySchema = readOptionsSchema.extend({
  name: nameSchema.optional().describe("By default, the file's name."),
});
export type UploadQuery = z.infer<typeof uploadQuerySchema>;

export const columnProfileSchema = z
  .object({
    name: z.string(),
    type: z.enum(['number', 'category', 'datetime', 'text']),
    missing: z.int(),
    distinct: z.int(),
    identifier: z.boolean().describe('It only names the rows, so jobs leave it out unless asked.'),
    min: z.number().optional(),
    max: z.number().optional(),
    mean: z.number().optional(),
    whole: z.boolean().optional().describe('Every value is a whole number.'),
    quantiles: z
      .object({ p5: z.number(), p25: z.number(), p50: z.number(), p75: z.number(), p95: z.number() })
      .optional(),
    histogram: z
      .object({ edges: z.array(z.number()), counts: z.array(z.int()) })
      .optional()
      .describe('A bin includes its lower edge, and the last bin both.'),
    top: z
      .array(z.object({ value: z.union([z.string(), z.number()]), count: z.int() }))
      .optional()
      .describe('Up to 20 of the commonest values. Numbers have them only when there are no more.'),
  })
  .meta({
    id: 'ColumnProfile',
    description: 'A column in brief. Dates are given as seconds since 1970, in UTC.',
  }) satisfies z.ZodType<ColumnProfile>;

const readAsSchema = z.object({
  format: z.enum(['delimited', 'xlsx', 'parquet', 'json']),
  gzip: z.boolean().optional(),
  encoding: z.string().optional(),
  delimiter: z.string().optional(),
  sheet: z.string().optional(),
  header: z.int().optional(),
  footer: z.int().optional(),
  decimal: z.enum(['.', ',']).optional(),
  dateFormat: z.enum(['dmy', 'mdy', 'ymd']).optional(),
});

const summaryShape = {
  id: z.string(),
  name: z.string().meta({ example: 'grasps.csv' }),
  rowCount: z.int().meta({ example: 600 }),
  columnCount: z.int().meta({ example: 1 }),
  bytes: z.number().describe('The size of the file as it was sent.'),
  options: z.object(readOptionsSchema.shape).describe('The options that it was read with.'),
  createdAt: timestampSchema,
};

export const datasetSummarySchema = z.object(summaryShape).meta({ id: 'DatasetSummary' });
export type DatasetSummary = z.infer<typeof datasetSummarySchema>;

export const datasetSchema = z
  .object({
    ...summaryShape,
    readAs: readAsSchema.describe('How the file was read, given or detected.'),
    findings: z.array(findingSchema),
    columns: z.array(columnProfileSchema),
  })
  .meta({ id: 'Dataset' });
export type Dataset = z.infer<typeof datasetSchema>;

export const datasetRowsSchema = pageSchema(
  z
    .record(z.string(), z.union([z.string(), z.number()]).nullable())
    .meta({ example: { weight: 0.4, pad: 'rubber', tested: '2021-04-03T00:00:00Z' } }),
);
