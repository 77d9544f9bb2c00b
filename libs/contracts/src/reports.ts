import { z } from 'zod';
import { metricFields, scoreSchema } from '#engine/explain/schemas/common.js';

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
