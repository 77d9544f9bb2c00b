import { extname } from 'node:path';
import { ApiError } from '#client/api-error.js';
import type { DownloadOptions } from '#client/types.js';
import { InputError } from '#engine/table/input-error.js';
import { checkOutput, STANDARD, unusedModelPath, writeOutput } from '../terminal/files.js';
import { interruption } from '../terminal/interruption.js';
import { note, printJson } from '../terminal/text.js';
import { withService } from './connect.js';
import type { Connection } from './connect.js';

type Format = NonNullable<DownloadOptions['format']>;

/** The first is the default for its format. */
const EXTENSIONS: Record<Format, string[]> = { json: ['json'], js: ['mjs', 'js'], c: ['h'], onnx: ['onnx'] };

export interface SaveOptions extends Omit<DownloadOptions, 'intervals'> {
  readonly intervals?: boolean;
  readonly output?: string;
  readonly json?: boolean;
}

export async function checkSaving({ output, json }: SaveOptions, inputs?: readonly string[]): Promise<void> {
  if (output === STANDARD && json) throw new InputError('--json and --output - would both write to stdout.');
  await checkOutput(output ?? unusedModelPath('', 'json'), inputs);
}

/** @returns The path that the model was saved at. Without `output`, it is made from `name`. */
export async function saveModel(
  { client, signal }: Connection,
  modelId: string,
  name: string,
  { output, prefix, intervals, format = formatOf(output) }: SaveOptions,
): Promise<string> {
  const content = await client.download(modelId, {
    format,
    prefix,
    intervals: intervals ? 'true' : undefined,
  });
  const path = output ?? unusedModelPath(name, EXTENSIONS[format][0]);
  await writeOutput(path, content, signal);
  return path;
}

function formatOf(path = ''): Format {
  const extension = extname(path).slice(1).toLowerCase();
  return (
    (Object.keys(EXTENSIONS) as Format[]).find((format) => EXTENSIONS[format].includes(extension)) ?? 'json'
  );
}

/** @param id A job's or a model's. */
export async function download(id: string, options: SaveOptions & { url?: string }): Promise<void> {
  await checkSaving(options);
  await withService({ url: options.url, signal: interruption() }, async (connection) => {
    const job = await connection.client.job(id).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    });
    const modelId = job ? job.best?.modelId : id;
    if (!modelId) throw new InputError(`Job ${id} has no model: its status is ${job?.status}.`);
    const file = await saveModel(connection, modelId, job?.name ?? job?.request.target ?? id, options);
    if (options.json) printJson({ modelId, file });
    else if (file !== STANDARD) note(`Saved ${file}`);
  });
}
