import { z } from 'zod';
import { taskSchema } from '#engine/explain/schemas/common.js';
import { paramValueSchema } from './trials.js';

export const algorithmSchema = z.object({
  name: z.string(),
  description: z.string(),
  tasks: z.array(taskSchema),
  params: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      type: z.string().describe('Such as "integer or null".'),
      schema: z.record(z.string(), z.unknown()).describe('The JSON Schema of one value, with its bounds.'),
      range: z.enum(['integer', 'real']).nullable().describe('What {min, max} draws; null if it takes none.'),
      default: paramValueSchema.describe("For the algorithm's first task."),
      defaults: z.partialRecord(taskSchema, paramValueSchema).describe('By task.'),
    }),
  ),
});
export type Algorithm = z.infer<typeof algorithmSchema>;
