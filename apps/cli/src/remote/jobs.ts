import { formatNumber } from '#charts/format.js';
import { dataOf } from '#client/api.js';
import type { Client } from '#client/client.js';
import type { FinishedJob, Importance, Job } from '#client/types.js';
import { interruption } from '../terminal/interruption.js';
import { summaryText } from '../terminal/job-summary.js';
import type { JobSummary } from '../terminal/job-summary.js';
import { ProgressLine } from '../terminal/progress.js';
import { note, printJson, tableLines } from '../terminal/text.js';
import { withService } from './connect.js';

const UNEXPLAINED_WAIT_MS = 900;

export interface JobsOptions {
  readonly url?: string;
  readonly json?: boolean;
  readonly wait?: boolean;
  readonly cancel?: boolean;
  readonly name?: string;
  readonly limit: number;
}

/** Waits for a job to succeed, and shows its progress meanwhile. */
export async function followJob(client: Client, id: string): Promise<FinishedJob> {
  const line = new ProgressLine();
  return client.waitForJob(id, { onProgress: (job) => line.show(job) }).finally(() => line.clear());
}

export async function summarize(client: Client, job: Job, trials?: number): Promise<JobSummary> {
  const modelId =
    job.status === 'succeeded' && job.request.reports?.includes('importance') && job.best?.modelId;
  return {
    job,
    leaderboard: await client.leaderboard(job.id, trials),
    importance: modelId ? await awaitImportance(client, modelId) : undefined,
  };
}

async function awaitImportance(client: Client, modelId: string): Promise<Importance> {
  const message = 'Measuring the importances, for which the job had no time left.';
  const timer = setTimeout(note, UNEXPLAINED_WAIT_MS, message);
  return client.importance(modelId).finally(() => clearTimeout(timer));
}

export async function jobs(id: string | undefined, options: JobsOptions): Promise<void> {
  const { url, wait, cancel, json, limit } = options;
  await withService({ url, signal: interruption(), lasting: wait }, async ({ client }) => {
    if (id === undefined) return listJobs(client, options);
    const job = await (wait ? followJob(client, id) : cancel ? client.cancelJob(id) : client.job(id));
    const summary = await summarize(client, job, limit);
    if (json) printJson(summary);
    else console.log(summaryText(summary));
  });
}

async function listJobs(client: Client, { name, limit, json }: JobsOptions): Promise<void> {
  const { items } = await dataOf(client.api.GET('/v1/jobs', { params: { query: { name, limit } } }));
  if (json) return printJson(items);
  if (items.length === 0) return note('There are no jobs. `coppice train` starts one.');
  const rows = items.map((job) => [
    job.id,
    job.createdAt.slice(0, 16).replace('T', ' '),
    job.status === 'running' ? `${Math.floor(100 * job.progress.fraction)}%` : job.status,
    job.best ? `${job.metric} ${formatNumber(job.best.cvScore)}` : '',
    job.name ? `${job.request.target} (${job.name})` : job.request.target,
  ]);
  console.log(tableLines([['id', 'created (UTC)', 'status', 'score', 'target'], ...rows]).join('\n'));
}
