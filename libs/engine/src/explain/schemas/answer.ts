import { z } from 'zod';
import { classLabelSchema, scaleSchema } from './common.js';

const answerSchema = z.object({
  prediction: classLabelSchema.describe('The number, or the class in the type of its column.'),
  probabilities: z.record(z.string(), z.number()).optional(),
  interval: z.array(z.number()).length(2).optional().describe('[low, high]'),
  explainedClass: classLabelSchema.optional().describe('The positive class of two; else the predicted one.'),
  baseValue: z.number().optional(),
  contributions: z.record(z.string(), z.number()).optional(),
});
export type Answer = z.infer<typeof answerSchema>;

export const answersSchema = z.object({
  predictions: z.array(answerSchema),
  interval: z.object({ level: z.number(), method: z.enum(['conformal', 'posterior']) }).optional(),
  explanation: z
    .object({
      scale: scaleSchema,
      exact: z.boolean().describe('False for blends and for features made of several columns.'),
    })
    .optional(),
});
export type Answers = z.infer<typeof answersSchema>;

export const answerOptionsSchema = z.strictObject({
  interval: z
    .number()
    .gt(0)
    .lt(1)
    .optional()
    .describe('The share of actual values that intervals should cover.'),
  explain: z.boolean().optional().describe("Adds each column's contribution (TreeSHAP)."),
  trees: z.int().min(1).optional().describe('Uses only the first so many rounds of trees.'),
});
export type AnswerOptions = z.infer<typeof answerOptionsSchema>;
