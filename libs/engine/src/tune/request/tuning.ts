import { z } from 'zod';
import { MAX_FOLDS, MAX_SPACES, MAX_TIME_LIMIT_SECONDS, MAX_TRIALS } from './limits.js';

export const STRATEGY_NAMES = ['grid', 'random', 'halving', 'bayes', 'auto'] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

export const REPORT_NAMES = [
  'baselines',
  'estimate',
  'importance',
  'evaluation',
  'curves',
  'pruning-path',
] as const;
export type ReportName = (typeof REPORT_NAMES)[number];

const share = z.number().gt(0).lt(1);
const column = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().describe(description).optional();

const cvSchema = z.strictObject({
  folds: z
    .int()
    .min(2)
    .max(MAX_FOLDS)
    .describe('Default 5: shuffled, and stratified for classes.')
    .optional(),
  repeats: z
    .int()
    .min(1)
    .max(MAX_FOLDS)
    .describe('How often to draw the folds afresh. Default 1.')
    .optional(),
  groupColumn: column('Rows that share a value here stay in one fold.'),
  timeColumn: column('Every fold is tested on rows later than those it learned from.'),
  gap: z
    .number()
    .min(0)
    .describe("Time left out before each fold's test rows, in the column's units; seconds for dates.")
    .optional(),
  foldColumn: column('Each distinct value here is a fold.'),
});

const testSchema = z.strictObject({
  fraction: share
    .describe('The share of rows to set aside, by whole groups or the latest in time.')
    .optional(),
  datasetId: z.string().describe('A dataset of test rows, with the same columns.').optional(),
  refit: z.boolean().describe('Whether to fit the model on the test rows too, once scored.').optional(),
});

const modelSchema = z.strictObject({
  algorithm: z.string().describe('GET /v1/algorithms lists the algorithms and their parameters.'),
  params: z
    .record(z.string(), z.unknown().describe('A value, a list of values, or {min, max, log?}.'))
    .optional(),
});

const searchSchema = z.strictObject({
  strategy: z.enum(STRATEGY_NAMES).describe('Default: grid with `models`, auto without.').optional(),
  timeLimitSeconds: z
    .number()
    .gt(0)
    .max(MAX_TIME_LIMIT_SECONDS)
    .describe('Covers the final fit and the reports. Default: 60 for auto, unless maxTrials is given.')
    .optional(),
  maxTrials: z.int().min(1).max(MAX_TRIALS).optional(),
  select: z
    .enum(['best', 'simplest'])
    .describe('simplest takes the smallest model within one standard error of the best.')
    .optional(),
  ensemble: z.boolean().describe('Whether to blend the leading trials. Default: for auto only.').optional(),
  maxNodes: z.int().min(1).describe('The most tree nodes in the model.').optional(),
});

/** What to tune on a table, as the user asks for it. */
export const tuningSchema = z.strictObject({
  target: z.string().describe('The column to predict.'),
  task: z.enum(['classification', 'regression']).optional(),
  metric: z
    .string()
    .describe("Default: log_loss for classes, rmse for numbers. scikit-learn's scorer names work too.")
    .optional(),
  metricParams: z
    .strictObject({ power: z.number().min(1).max(3).optional(), quantile: share.optional() })
    .optional(),
  features: z.array(z.string()).min(1).describe('The columns to learn from.').optional(),
  exclude: z.array(z.string()).describe('Columns to leave out of the default features.').optional(),
  weightColumn: column('Row weights, for fitting and scoring.'),
  exposureColumn: column('How much exposure each count had, such as years insured.'),
  positiveClass: z.union([z.string(), z.number(), z.boolean()]).optional(),
  threshold: share.describe('The positive class is predicted above this probability.').optional(),
  cv: cvSchema.optional(),
  test: testSchema.describe('Rows that the search never sees, scored once as testScore.').optional(),
  models: z.array(modelSchema).min(1).max(MAX_SPACES).describe('What to try.').optional(),
  search: searchSchema.optional(),
  reports: z
    .array(z.enum(REPORT_NAMES))
    .describe('The reports to make with the job. Default: all. The others are made on first request.')
    .optional(),
  seed: z.int().min(0).max(0xffffffff).optional(),
});

export type Tuning = z.infer<typeof tuningSchema>;
export type ModelRequest = z.infer<typeof modelSchema>;

type Given<Fields, Name extends keyof Fields> = Fields & Required<Pick<Fields, Name>>;

/** A request with every default filled in. Asking for it again gives the same job. */
export interface ResolvedTuning extends Given<Tuning, 'task' | 'metric' | 'features' | 'reports' | 'seed'> {
  cv: Given<z.infer<typeof cvSchema>, 'folds' | 'repeats'>;
  search: Given<z.infer<typeof searchSchema>, 'strategy' | 'select' | 'ensemble'>;
}
