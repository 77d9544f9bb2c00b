import { z } from 'zod';

export const FORMAT_NAME = 'coppice-model';
export const FORMAT_VERSION = 1;

const index = z.int().min(0);
const numbers = z.array(z.number());

export const nodeSchema = z.strictObject({
  id: index.optional().describe('Its place in the list if absent. The root comes first.'),
  feature: index.optional().describe('An index into features. A node without one is a leaf.'),
  threshold: z.number().optional().describe('Left is value <= threshold.'),
  missing: z.enum(['left', 'right']).optional().describe('Where a missing number goes; right if absent.'),
  categories: z
    .array(index.max(2 ** 31 - 1))
    .optional()
    .describe('The levels that go left. Missing goes right.'),
  left: index.optional(),
  right: index.optional(),
  value: z.union([z.number(), numbers.min(1)]).describe('One number, or one for each raw score.'),
  samples: index.max(2 ** 32 - 1).optional(),
  weight: z
    .number()
    .gt(0)
    .optional()
    .describe('The training weight that reached it, which explanations use.'),
  impurity: z.number().optional(),
});
export type NodeJson = z.infer<typeof nodeSchema>;

const inputSchema = z.strictObject({
  name: z.string(),
  type: z.enum(['number', 'datetime', 'category', 'text']),
  levels: z.array(z.string()).optional().describe("A category's code is its index here."),
  range: z.tuple([z.number(), z.number()]).optional(),
  spelling: z
    .strictObject({
      decimal: z.enum(['.', ',']).optional(),
      grouped: z.boolean().optional(),
      unit: z.string().optional(),
      dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional(),
      missing: z.array(z.string()).optional(),
      keepCase: z.boolean().optional(),
    })
    .optional(),
});

const named = { name: z.string().optional().describe('For the reader; it is ignored.') };
const ofOne = { ...named, of: z.tuple([index]) };
const ofSeveral = { ...named, of: z.array(index).min(1) };

const featureSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('input'), ...named, input: index }),
  z.strictObject({
    kind: z.literal('datePart'),
    ...ofOne,
    part: z.enum(['year', 'month', 'day', 'dayOfYear', 'weekday', 'hour']),
  }),
  z.strictObject({
    kind: z.enum(['ratio', 'difference', 'product', 'sum']),
    ...named,
    of: z.tuple([index, index]),
  }),
  z.strictObject({ kind: z.literal('floor'), ...ofOne, step: z.number().gt(0) }),
  z.strictObject({
    kind: z.literal('clip'),
    ...ofOne,
    low: z.number(),
    high: z.number(),
    missing: z.number(),
  }),
  z.strictObject({ kind: z.literal('projection'), ...ofSeveral, coefficients: numbers }),
  z.strictObject({ kind: z.literal('cross'), ...ofSeveral, keys: numbers }),
  z.strictObject({
    kind: z.literal('lookup'),
    ...ofOne,
    values: numbers,
    missing: z.number(),
    meaning: z.string().optional().describe('What the values are, for its name in reports.'),
  }),
]);
export type FeatureJson = z.infer<typeof featureSchema>;

const memberFields = {
  algorithm: z.string().max(100),
  link: z.enum(['identity', 'log', 'logit', 'softmax']),
  base: numbers.min(1).describe('Where each raw score starts.'),
};

const treeMemberSchema = z.strictObject({
  kind: z.literal('trees'),
  ...memberFields,
  combine: z.enum(['sum', 'mean']),
  treesPerRound: z.int().min(1),
  roundWeights: numbers.optional().describe('All 1 if absent.'),
  roundErrors: numbers.optional(),
  roundNoise: z.array(z.number().gt(0)).optional(),
  trees: z.array(z.array(nodeSchema)),
});

const linearMemberSchema = z.strictObject({
  kind: z.literal('linear'),
  ...memberFields,
  terms: z.array(
    z.strictObject({ feature: index, coefficients: numbers, center: z.number(), missing: numbers }),
  ),
});

const memberSchema = z.discriminatedUnion('kind', [treeMemberSchema, linearMemberSchema]);
export type MemberJson = z.infer<typeof memberSchema>;

/** A model as a JSON document. docs/model-format.md explains it. */
export const modelJsonSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(FORMAT_NAME),
  version: z.literal(FORMAT_VERSION),
  task: z.enum(['classification', 'regression']),
  target: z.string(),
  classes: z.array(z.union([z.string(), z.number()])),
  positiveClass: index.max(1).optional(),
  threshold: z.number().min(0).max(1).optional(),
  inputs: z.array(inputSchema),
  exposure: index.optional(),
  features: z.array(featureSchema),
  members: z.array(z.strictObject({ weight: z.number().gt(0), member: memberSchema })).min(1),
  calibration: z.strictObject({ slope: z.number(), intercepts: numbers }).optional(),
  interval: z
    .strictObject({
      spread: memberSchema,
      features: z.array(index),
      errors: numbers.min(1),
      nonNegative: z.boolean(),
    })
    .optional(),
});
export type ModelJson = z.infer<typeof modelJsonSchema>;
