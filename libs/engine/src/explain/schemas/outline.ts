import { z } from 'zod';
import { classLabelSchema, inputTypeSchema, taskSchema } from './common.js';

/** What can be said of a model without loading it. */
export const outlineSchema = z.object({
  task: taskSchema,
  target: z.string(),
  classes: z.array(classLabelSchema),
  positiveClass: classLabelSchema.optional(),
  threshold: z.number().optional(),
  exposure: z.string().optional(),
  inputs: z.array(
    z.object({
      name: z.string(),
      type: inputTypeSchema,
      levels: z.array(z.string()).optional().describe('The first 200.'),
      levelCount: z.int().optional(),
      range: z.array(z.number()).length(2).optional().describe('Dates are seconds since the epoch.'),
    }),
  ),
  members: z.array(z.object({ algorithm: z.string(), weight: z.number(), trees: z.int(), rounds: z.int() })),
  treeCount: z.int(),
  nodeCount: z.int(),
  calibrated: z.boolean(),
  intervals: z.enum(['conformal', 'posterior']).optional().describe('How it makes intervals, if it can.'),
});
export type Outline = z.infer<typeof outlineSchema>;
