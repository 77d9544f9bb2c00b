import { z } from 'zod';
import { classLabelSchema, inputTypeSchema, taskSchema } from './common.js';

const rowsFields = {
  samples: z.int(),
  impurity: z.number(),
  value: z
    .union([z.number(), z.array(z.number())])
    .describe("The answer here: a number, or each class's share. In boosting, the step on the raw score."),
};

const treeNodeSchema = z.object({
  id: z.int(),
  depth: z.int(),
  ...rowsFields,
  weight: z.number(),
  feature: z.string().optional().describe('Absent in a leaf.'),
  featureType: inputTypeSchema.optional().describe("A datetime's threshold is in seconds since the epoch."),
  question: z
    .string()
    .optional()
    .describe('The split in words, with its threshold shortened. Yes goes left.'),
  threshold: z.number().optional().describe('Left is value <= threshold.'),
  categories: z.array(z.string()).optional().describe('These go left; all others go right.'),
  missing: z.enum(['left', 'right']).optional(),
  left: z.int().optional().describe('A node id. Below ?depth, that node is not listed.'),
  right: z.int().optional(),
  pruneAlpha: z.number().optional().describe('From this ccp_alpha on, the node is a leaf or is gone.'),
});
export type TreeNode = z.infer<typeof treeNodeSchema>;

export const treeSchema = z.object({
  tree: z.int(),
  treeCount: z.int(),
  nodeCount: z.int().describe('In the whole tree, listed or not.'),
  algorithm: z.string(),
  task: taskSchema,
  target: z.string(),
  classes: z.array(classLabelSchema),
  class: classLabelSchema.optional().describe('The class whose raw score this boosted tree adds to.'),
  criterion: z.string().optional(),
  nodes: z.array(treeNodeSchema).describe('Root first, and each parent before its children.'),
});
export type TreeView = z.infer<typeof treeSchema>;

const triedFields = {
  ...rowsFields,
  value: rowsFields.value.describe("A number, or each class's share. In boosting, the mean residual."),
};

export const splitsSchema = z.object({
  feature: z.string(),
  featureType: inputTypeSchema,
  criterion: z.string(),
  node: z.object({ id: z.int(), ...triedFields }).describe('From the same rows as the candidates.'),
  candidates: z
    .int()
    .describe(
      'How many there are. Past 5,000, or 256 for a category, items holds an even sample, the best and the chosen.',
    ),
  items: z.array(
    z.object({
      threshold: z.number().optional(),
      categories: z.array(z.string()).optional().describe('These go left; at most 50 are named.'),
      missing: z.enum(['left', 'right']).optional(),
      impurity: z.number().describe("The children's size-weighted mean impurity."),
      chosen: z.boolean().describe('Whether the tree parts these rows in the same way.'),
      left: z.object(triedFields),
      right: z.object(triedFields),
    }),
  ),
});
export type Splits = z.infer<typeof splitsSchema>;
