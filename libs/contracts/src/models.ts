import { z } from 'zod';
import { answerOptionsSchema, answersSchema } from '#engine/explain/schemas/answer.js';
import { outlineSchema } from '#engine/explain/schemas/outline.js';
import { findingSchema, idSchema, nameSchema, repeatable, timestampSchema } from './common.js';
import { fileOptionsSchema } from './datasets.js';

export const MODEL_REPORT_NAMES = [
  'importance',
  'evaluation',
  'curves',
  'partial-dependence',
  'contributions',
  'pruning-path',
  'trees',
] as const;
export type ModelReportName = (typeof MODEL_REPORT_NAMES)[number];

const summaryFields = {
  id: idSchema,
  name: z.string().nullable(),
  createdAt: timestampSchema,
  jobId: idSchema.nullable().describe('null for an uploaded model, as are the trial, dataset and score.'),
  trialId: z.string().nullable(),
  datasetId: idSchema.nullable(),
  algorithm: z.string(),
  params: z.record(z.string(), z.unknown()),
  metric: z.string(),
  cvScore: z.number().nullable(),
  bytes: z.int().describe('Its size in memory.'),
  reports: z.array(z.enum(MODEL_REPORT_NAMES)).describe('Those that apply to it.'),
  ...outlineSchema.pick({ task: true, target: true, treeCount: true, nodeCount: true }).shape,
};

export const modelSummarySchema = z.object(summaryFields).meta({ id: 'ModelSummary' });
export type ModelSummary = z.infer<typeof modelSummarySchema>;

export const modelSchema = outlineSchema.extend(summaryFields).meta({ id: 'Model' });
export type Model = z.infer<typeof modelSchema>;

export const uploadModelQuerySchema = z.strictObject({ name: nameSchema.optional() });
export type UploadModelQuery = z.infer<typeof uploadModelQuerySchema>;

export const downloadQuerySchema = z.strictObject({
  format: z.enum(['json', 'js', 'onnx', 'c']).default('json'),
  prefix: z.string().max(60).optional().describe('What every name in a C header starts with.'),
  intervals: z
    .enum(['true', 'false'])
    .optional()
    .describe('Wait for intervals that are not fitted yet, so that the JSON carries them.'),
});
export type DownloadQuery = z.infer<typeof downloadQuerySchema>;

const rowSchema = z.record(z.string(), z.union([z.number(), z.string(), z.boolean()]).nullable());
type Row = z.infer<typeof rowSchema>;

export const predictRequestSchema = answerOptionsSchema.extend({
  rows: z.array(rowSchema).describe('Columns bind by name, and null is missing.'),
});

/** Checks a request without copying its rows, which would lose a column named `__proto__`. */
export const receivedPredictRequestSchema = answerOptionsSchema.extend({
  rows: z.array(
    z.custom<Row>(
      (row) => typeof row === 'object' && row !== null && !Array.isArray(row),
      'A row is an object of values by column name',
    ),
  ),
});

export const predictReplySchema = answersSchema
  .extend({ findings: z.array(findingSchema) })
  .meta({ id: 'PredictReply' });

export const predictQuerySchema = fileOptionsSchema.extend({
  keep: repeatable(z.string())
    .optional()
    .describe('A column of the file to copy into the answer. Repeatable.'),
  interval: z.coerce.number().gt(0).lt(1).optional().describe('As in the JSON request.'),
  explain: z.enum(['true', 'false']).optional().describe('As in the JSON request.'),
  trees: z.coerce.number().int().min(1).optional().describe('As in the JSON request.'),
});
export type PredictQuery = z.infer<typeof predictQuerySchema>;
