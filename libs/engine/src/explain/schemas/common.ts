import { z } from 'zod';

export const classLabelSchema = z.union([z.string(), z.number()]);
export const taskSchema = z.enum(['classification', 'regression']);
export const inputTypeSchema = z.enum(['number', 'category', 'datetime', 'text']);

/** A number, a category's name, a date in seconds since the epoch, or null for missing. */
export const cellSchema = z.union([z.number(), z.string()]).nullable();
export type Cell = z.infer<typeof cellSchema>;

export const scoreSchema = z
  .number()
  .nullable()
  .describe('null where the metric is undefined on these rows.');

export const metricFields = { metric: z.string(), higherIsBetter: z.boolean() };

export const measuredFields = {
  measuredOn: z
    .enum(['folds', 'dataset'])
    .describe('folds: each fold model on its own test rows. dataset: this model on the rows of ?datasetId.'),
  rows: z.int().describe('How many rows were measured. A large table is sampled.'),
};

export const scaleSchema = z
  .enum(['prediction', 'log', 'probability', 'log_odds', 'class_score'])
  .describe(
    'What baseValue and the contributions add up to: the prediction, its logarithm, or the ' +
      "explained class's probability, log odds, or score before the softmax.",
  );
export type Scale = z.infer<typeof scaleSchema>;
