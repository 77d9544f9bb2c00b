import { z } from 'zod';

const DEFAULT_PAGE_SIZE = 100;
const MAX_PAGE_SIZE = 1000;
export const MAX_NAME_LENGTH = 255;

export const idSchema = z.string().min(1).max(64);

export const timestampSchema = z.string().meta({ format: 'date-time' });

export const nameSchema = z
  .string()
  .min(1)
  .max(MAX_NAME_LENGTH)
  .refine((name) => !name.includes('\0'), 'A name cannot hold a NUL character.');

export const findingSchema = z
  .object({ code: z.string(), message: z.string(), column: z.string().optional() })
  .meta({ id: 'Finding', description: 'Something that the service noticed or decided.' });

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe('The cause, and the way out.'),
    errors: z.array(z.object({ pointer: z.string(), detail: z.string() })).optional(),
    requestId: z.string().describe('Finds the request in the logs.'),
  })
  .meta({ id: 'Problem', description: 'An error, as RFC 9457 describes.' });
export type Problem = z.infer<typeof problemSchema>;

export const pageQuerySchema = z.strictObject({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
  cursor: z.string().max(200).optional().describe('The `nextCursor` of the page before.'),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

export const namedPageQuerySchema = pageQuerySchema.extend({
  name: nameSchema.optional().describe('Only those of exactly this name.'),
});
export type NamedPageQuery = z.infer<typeof namedPageQuerySchema>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageSchema<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** A query parameter that may be given several times. */
export function repeatable<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((given): unknown => (Array.isArray(given) ? given : [given]), z.array(item));
}
