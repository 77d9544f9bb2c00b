import { z } from 'zod';
import { metricFields, scoreSchema } from '#engine/explain/schemas/common.js';
import { paramsSchema, paramValueSchema } from './trials.js';

export const comparisonSchema = z.object({
  ...metricFields,
  items: z
    .array(
      z.object({
        algorithm: z.string(),
        baseline: z.boolean(),
        trialId: z
          .string()
          .nullable()
          .describe('null for an ensemble, or a baseline that was not also a trial.'),
        params: paramsSchema,
        cvScore: z.number(),
        cvStd: z.number(),
        foldScores: z.array(scoreSchema),
      }),
    )
    .describe("Each algorithm's best trial, and the baselines; best first."),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const validationCurveSchema = z.object({
  ...metricFields,
  param: z.string(),
  algorithm: z.string(),
  others: z
    .enum(['fixed', 'best'])
    .describe("fixed: the other parameters are the best trial's. best: each point is the best at its value."),
  points: z.array(
    z.object({
      value: paramValueSchema,
      trialId: z.string(),
      trainScore: scoreSchema,
      cvScore: z.number(),
      cvStd: z.number(),
    }),
  ),
});
export type ValidationCurve = z.infer<typeof validationCurveSchema>;

export const reportQuerySchema = z.strictObject({ format: z.enum(['json', 'csv', 'svg']).default('json') });
export type ReportQuery = z.infer<typeof reportQuerySchema>;

export const validationCurveQuerySchema = reportQuerySchema.extend({
  param: z.string().describe("One of the job's `tunedParams`."),
  algorithm: z.string().describe('Default: the best one in which the parameter varies.').optional(),
});
export type ValidationCurveQuery = z.infer<typeof validationCurveQuerySchema>;
