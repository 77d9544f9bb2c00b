import { openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { formatCount } from '#charts/format.js';
import type { FinishedJob, JobRequest, UploadOptions } from '#client/types.js';
import { inputFile, STANDARD } from '../terminal/files.js';
import { interruption } from '../terminal/interruption.js';
import { summaryText } from '../terminal/job-summary.js';
import { findingText, note, printable, printJson } from '../terminal/text.js';
import { withService } from './connect.js';
import type { Connection } from './connect.js';
import { checkSaving, saveModel } from './download.js';
import type { SaveOptions } from './download.js';
import { jobRequest } from './job-request.js';
import type { TuningOptions } from './job-request.js';
import { followJob, summarize } from './jobs.js';

export type TrainOptions = TuningOptions & SaveOptions & { readonly url?: string };

export async function train(file: string, options: TrainOptions, reading: UploadOptions): Promise<void> {
  const signal = interruption();
  const request = await jobRequest(options);
  const path = await inputFile(file, signal);
  await checkSaving(options, [path]);
  const name = file === STANDARD ? 'stdin' : basename(file);

  await withService({ url: options.url, signal, lasting: true }, async (connection) => {
    const dataset = await connection.client.upload(await openAsBlob(path), { ...reading, name });
    note(
      `Read ${name}: ${formatCount(dataset.rowCount, 'row')}, ${formatCount(dataset.columns.length, 'column')}.`,
    );
    for (const finding of dataset.findings) note(`- ${findingText(finding)}`);

    const job = await runJob(connection, { ...request, datasetId: dataset.id });
    const summarizing = summarize(connection.client, job);
    // Intervals are fitted along with the importances. If those fail, the model is saved all the same.
    const intervals = await summarizing.then(({ importance }) => importance !== undefined).catch(() => false);
    const saved = await saveModel(connection, job.best.modelId, options.name ?? name, {
      ...options,
      intervals,
    });
    const summary = await summarizing;
    if (options.json) printJson({ dataset, ...summary, file: saved });
    else if (saved === STANDARD) console.error(summaryText(summary));
    else console.log(`${summaryText(summary)}\n\nSaved ${printable(saved)}`);
  });
}

async function runJob(
  { client, steadyClient, signal }: Connection,
  request: JobRequest,
): Promise<FinishedJob> {
  const { id } = await steadyClient.startJob(request);
  note(`Started job ${id}. Ctrl-C cancels it.`);
  try {
    return await followJob(client, id);
  } finally {
    if (signal.aborted) note(`Job ${id}: ${(await steadyClient.cancelJob(id)).status}.`);
  }
}
