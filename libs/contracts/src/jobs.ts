import { z } from 'zod';
import { metricFields, scoreSchema, taskSchema } from '#engine/explain/schemas/common.js';
import { tuningSchema } from '#engine/tune/request/tuning.js';
import { findingSchema, namedPageQuerySchema, nameSchema } from './common.js';
import { paramsSchema } from './trials.js';

export const jobRequestSchema = z.strictObject({
  datasetId: z.string(),
  name: nameSchema.describe('Passed on to the model.').optional(),
  ...tuningSchema.shape,
});
export type JobRequest = z.infer<typeof jobRequestSchema>;

export const jobStatusSchema = z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']);
export type JobStatus = z.infer<typeof jobStatusSchema>;

export const isOpen = (status: JobStatus): boolean => status === 'queued' || status === 'running';

export const progressSchema = z.object({
  fraction: z.number(),
  trialsDone: z.int(),
  trialsTotal: z.int().nullable().describe('null while the search does not know.'),
  etaSeconds: z.number().nullable(),
});
export type Progress = z.infer<typeof progressSchema>;

export const bestSchema = z.object({
  trialId: z.string().describe('For an ensemble, its best single trial.'),
  modelId: z.string().nullable().describe('null until the model is fitted.'),
  algorithm: z.string().describe('"ensemble" for a blend of several trials.'),
  params: paramsSchema,
  cvScore: z.number(),
  cvStd: z.number(),
  members: z
    .array(z.object({ trialId: z.string(), algorithm: z.string(), params: paramsSchema, weight: z.number() }))
    .optional(),
});
export type Best = z.infer<typeof bestSchema>;

export const estimateSchema = z
  .object({ score: z.number(), low: z.number(), high: z.number() })
  .describe('What to expect on new data, with a 95% interval, corrected for picking the best of many.');

export type Estimate = z.infer<typeof estimateSchema>;

export const baselineSchema = z.object({ algorithm: z.string(), cvScore: z.number(), cvStd: z.number() });

const tunedParams = z.array(z.string()).describe('The parameters that take more than one value.');

export const jobSchema = z.object({
  id: z.string(),
  name: z.string().nullable(),
  datasetId: z.string(),
  status: jobStatusSchema,
  task: taskSchema,
  ...metricFields,
  progress: progressSchema,
  best: bestSchema.nullable().describe('While the job runs, the leader so far.'),
  estimate: estimateSchema.nullable(),
  testScore: scoreSchema,
  baselines: z.array(baselineSchema),
  tunedParams,
  findings: z.array(findingSchema),
  error: z.string().nullable(),
  request: jobRequestSchema.describe('With every default filled in.'),
  createdAt: z.iso.datetime(),
  startedAt: z.iso.datetime().nullable(),
  endedAt: z.iso.datetime().nullable(),
});
export type Job = z.infer<typeof jobSchema>;

/** What a request would do. */
export const jobPlanSchema = z.object({
  request: jobRequestSchema.describe('With every default filled in.'),
  rows: z.int().describe('The rows that the search sees.'),
  folds: z.int().describe('Folds times repeats.'),
  trials: z.int().nullable().describe('null where only the search will tell.'),
  tunedParams,
  findings: z.array(findingSchema),
});
export type JobPlanReply = z.infer<typeof jobPlanSchema>;

export const jobListQuerySchema = namedPageQuerySchema.extend({
  datasetId: z.string().optional(),
  status: jobStatusSchema.optional(),
});
export type JobListQuery = z.infer<typeof jobListQuerySchema>;

const MAX_WAIT_SECONDS = 300;

export const waitQuerySchema = z.strictObject({
  wait: z.coerce
    .number()
    .min(0)
    .transform((seconds) => Math.min(seconds, MAX_WAIT_SECONDS))
    .describe(`Seconds to wait for the end, up to ${MAX_WAIT_SECONDS}.`)
    .optional(),
});
export type WaitQuery = z.infer<typeof waitQuerySchema>;
