import { z } from 'zod';
import { scoreSchema } from '#engine/explain/schemas/common.js';

export const paramValueSchema = z
  .union([z.number(), z.string(), z.boolean(), z.record(z.string(), z.number())])
  .nullable();
export const paramsSchema = z.record(z.string(), paramValueSchema);

export const trialSchema = z.object({
  id: z.string().describe('Unique within its job.'),
  status: z.enum(['running', 'succeeded', 'failed', 'cancelled']),
  algorithm: z.string(),
  params: paramsSchema.describe('The values chosen. All others are defaults.'),
  cvScore: scoreSchema,
  cvStd: scoreSchema,
  foldScores: z.array(scoreSchema),
  trainScore: scoreSchema.describe('On the rows learned from. It comes with the curves report.'),
  fitSeconds: z.number().describe('Summed over folds. Trials that share a fit share its time.'),
  nodes: z
    .number()
    .nullable()
    .describe("The mean size of the folds' models. A forest's may be counted on every 16th tree."),
  rowShare: z.number().describe('Below 1, a trial run on a share of the rows, which cannot win.'),
  derivedFeatures: z.array(z.string()).describe('The families of features that it adds to the columns.'),
  error: z.string().nullable(),
});
export type Trial = z.infer<typeof trialSchema>;
