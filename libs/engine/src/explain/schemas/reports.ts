import { z } from 'zod';
import {
  cellSchema,
  classLabelSchema,
  inputTypeSchema,
  measuredFields,
  metricFields,
  scaleSchema,
  scoreSchema,
} from './common.js';

export const importanceSchema = z.object({
  ...metricFields,
  ...measuredFields,
  features: z
    .array(
      z.object({
        name: z.string(),
        gain: z.number().describe("The column's share of the impurity that all splits removed."),
        permutation: scoreSchema.describe('How much the metric worsens when the column is shuffled.'),
        permutationStd: scoreSchema.describe('Its standard deviation over folds and shuffles.'),
      }),
    )
    .describe('The most important first.'),
});
export type Importance = z.infer<typeof importanceSchema>;

export const curvesSchema = z.object({
  ...metricFields,
  rounds: z.array(
    z.object({
      trees: z.int().describe('Rounds so far. A long run is shown at about 100 of them.'),
      trainScore: scoreSchema.optional(),
      cvScore: scoreSchema.optional(),
      oobScore: scoreSchema.optional().describe('Each row, from the trees that did not see it.'),
      testScore: scoreSchema.optional().describe('On the rows of ?datasetId.'),
      error: z.number().optional().describe("AdaBoost: the round's weighted error."),
      say: z.number().optional().describe("AdaBoost: the round's weight in the vote."),
    }),
  ),
});
export type Curves = z.infer<typeof curvesSchema>;

export const partialDependenceSchema = z.object({
  features: z.array(z.object({ name: z.string(), type: inputTypeSchema })),
  target: z.string(),
  class: classLabelSchema.optional().describe('The class whose probability is shown.'),
  rows: measuredFields.rows,
  grid: z.array(cellSchema).describe("The first column's values. Dates are seconds since the epoch."),
  secondGrid: z.array(cellSchema).optional().describe("The second column's values."),
  average: z
    .union([z.array(z.number()), z.array(z.array(z.number()))])
    .describe('The mean prediction at each value; for a pair, [grid][secondGrid].'),
  individual: z.array(z.array(z.number())).optional().describe("Single rows' own curves, [row][grid]."),
  points: z
    .array(z.object({ x: cellSchema, y: cellSchema.optional(), actual: z.number().optional() }))
    .describe('A sample of the rows. For classes, actual is 1 in the shown class and otherwise 0.'),
});
export type PartialDependence = z.infer<typeof partialDependenceSchema>;

export const contributionsSchema = z.object({
  target: z.string(),
  class: classLabelSchema.optional().describe('The class that is explained.'),
  scale: scaleSchema,
  exact: z.boolean(),
  baseValue: z.number(),
  rows: measuredFields.rows,
  features: z
    .array(
      z.object({
        name: z.string(),
        type: inputTypeSchema,
        meanAbsolute: z.number(),
        mean: z.number(),
        min: z.number(),
        max: z.number(),
        points: z
          .array(z.object({ value: cellSchema, contribution: z.number() }))
          .describe('A sample of the rows, for the leading 30 columns.'),
      }),
    )
    .describe('By meanAbsolute, the largest first.'),
});
export type Contributions = z.infer<typeof contributionsSchema>;
