import { z } from 'zod';

export const workerSchema = z.object({
  id: z.string(),
  host: z.string(),
  pid: z.int(),
  threads: z.int(),
  memoryBytes: z.number().describe('What its tasks may use together.'),
  startedAt: z.iso.datetime(),
  seenAt: z.iso.datetime(),
  tasks: z.array(
    z.object({
      jobId: z.string().nullable().describe("null for another workspace's job."),
      kind: z.string(),
      since: z.iso.datetime(),
    }),
  ),
});
export type Worker = z.infer<typeof workerSchema>;
