import { z } from 'zod';
import { metricFields, scoreSchema } from '#engine/explain/schemas/common.js';
import { idSchema, repeatable } from './common.js';

export const pruningPathSchema = z.object({
  ...metricFields,
  steps: z
    .array(
      z.object({
        alpha: z.number(),
        leaves: z.int(),
        impurity: z.number(),
        trainScore: scoreSchema,
        cvScore: scoreSchema,
        cvStd: scoreSchema,
      }),
    )
    .describe("Alpha rising, on scikit-learn's scale."),
  bestAlpha: z.number(),
  simplestAlpha: z.number().describe('The largest alpha within one standard error of the best score.'),
});
export type PruningPath = z.infer<typeof pruningPathSchema>;

const format = z.enum(['json', 'csv', 'svg']).default('json');
const index = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31);
const className = z
  .string()
  .optional()
  .describe('The class to show. Default: the positive class, or the first.');

export const measuredQuerySchema = z.strictObject({
  format,
  datasetId: idSchema.optional().describe("Measures on this dataset's rows instead of the job's."),
});
export type MeasuredQuery = z.infer<typeof measuredQuerySchema>;

export const evaluationQuerySchema = measuredQuerySchema.extend({
  chart: z.string().optional().describe('With format=svg, one chart instead of all.'),
  table: z.string().optional().describe('With format=csv, one of the lists in the report. Default: metrics.'),
});
export type EvaluationQuery = z.infer<typeof evaluationQuerySchema>;

export const contributionsQuerySchema = measuredQuerySchema.extend({ class: className });
export type ContributionsQuery = z.infer<typeof contributionsQuerySchema>;

export const dependenceQuerySchema = measuredQuerySchema.extend({
  feature: repeatable(z.string())
    .refine((names) => names.length <= 2 && names[0] !== names[1], 'Name one column, or two different ones')
    .describe('A column. Repeat it for a pair.'),
  at: repeatable(z.string())
    .refine((values) => values.length <= 200, 'Give at most 200 values')
    .optional()
    .describe("A value for the first column's grid. Repeatable."),
  individual: index.max(500).optional().describe("Adds this many rows' own curves."),
  class: className,
});
export type DependenceQuery = z.infer<typeof dependenceQuerySchema>;

export const treeQuerySchema = z.strictObject({
  format: z.enum(['json', 'text', 'dot', 'csv', 'svg']).default('json'),
  root: index.optional().describe('The node to start from.'),
  depth: index.optional().describe('How many levels below it to list.'),
});
export type TreeQuery = z.infer<typeof treeQuerySchema>;

export const splitsQuerySchema = z.strictObject({
  format,
  feature: z.string().optional().describe("Default: the node's own."),
});
export type SplitsQuery = z.infer<typeof splitsQuerySchema>;

export const treePathSchema = z.object({ n: index, node: index.default(0) });
