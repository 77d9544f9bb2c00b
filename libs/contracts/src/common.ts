import { z } from 'zod';

export const findingSchema = z.object({
  code: z.string(),
  message: z.string(),
  column: z.string().optional(),
});

const LONGEST_NAME = 255;

export const nameSchema = z
  .string()
  .min(1)
  .max(LONGEST_NAME)
  .refine((name) => !name.includes('\0'), 'A name cannot hold a NUL character.');
