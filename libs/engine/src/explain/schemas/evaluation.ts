import { z } from 'zod';
import { classLabelSchema, measuredFields, metricFields, scoreSchema } from './common.js';

const evaluationFields = {
  target: z.string(),
  ...metricFields,
  ...measuredFields,
  metrics: z.record(z.string(), scoreSchema).describe('Each metric that applies, over all rows together.'),
};

const classCurvesSchema = z.object({
  class: classLabelSchema,
  rocAuc: scoreSchema,
  averagePrecision: scoreSchema,
  roc: z.array(z.object({ falsePositiveRate: z.number(), truePositiveRate: z.number() })),
  precisionRecall: z.array(z.object({ threshold: z.number(), recall: z.number(), precision: z.number() })),
  calibration: z.array(z.object({ predicted: z.number(), actual: z.number(), rows: z.int() })),
});
export type ClassCurves = z.infer<typeof classCurvesSchema>;

export const classEvaluationSchema = z.object({
  task: z.literal('classification'),
  ...evaluationFields,
  classes: z.array(classLabelSchema),
  confusion: z.array(z.array(z.number())).describe('[actual][predicted]: rows, or their summed weight.'),
  perClass: z.array(
    z.object({
      class: classLabelSchema,
      support: z.number(),
      precision: scoreSchema,
      recall: scoreSchema,
      f1: scoreSchema,
    }),
  ),
  curves: z.array(classCurvesSchema).describe('For the positive class of two; else each against the rest.'),
});
export type ClassEvaluation = z.infer<typeof classEvaluationSchema>;

export const numberEvaluationSchema = z.object({
  task: z.literal('regression'),
  ...evaluationFields,
  residuals: z
    .array(z.object({ predicted: z.number(), actual: z.number(), residual: z.number() }))
    .describe('A sample of the rows. A residual is actual − predicted.'),
  deciles: z
    .array(z.object({ decile: z.int(), expected: z.number(), actual: z.number(), rows: z.int() }))
    .describe('The rows in tenths by their prediction: its mean, and that of the target.'),
});
export type NumberEvaluation = z.infer<typeof numberEvaluationSchema>;

export const evaluationSchema = z.discriminatedUnion('task', [classEvaluationSchema, numberEvaluationSchema]);
export type Evaluation = z.infer<typeof evaluationSchema>;
