import { createApi, dataOf } from './api.js';
import type { Api, ClientOptions } from './api.js';
import type {
  Dataset,
  DownloadOptions,
  FileOptions,
  Finding,
  FinishedJob,
  Importance,
  Job,
  JobRequest,
  Model,
  PredictReply,
  PredictRequest,
  Trial,
  UploadOptions,
} from './types.js';
import { waitForJob } from './wait-for-job.js';
import type { WaitOptions } from './wait-for-job.js';

const byId = (id: string): { path: { id: string } } => ({ path: { id } });

const asBody = (file: Blob) =>
  ({
    headers: { 'content-type': 'application/octet-stream' },
    body: file as never,
    bodySerializer: () => file,
    // Otherwise Node keeps a copy of the whole file, to send again after a redirect.
    redirect: 'error',
    window: null,
  }) as const;

export interface ScoredFile {
  /** A row for each row. */
  readonly csv: ReadableStream<Uint8Array>;
  readonly findings: Finding[];
}

/** The main job in a call for each step, for Node and browsers. `api` has every other route. */
export class Client {
  readonly api: Api;

  constructor(options: ClientOptions = {}) {
    this.api = createApi(options);
  }

  /** In Node, `openAsBlob(path)` of node:fs gives a file. */
  upload(file: Blob, options: UploadOptions = {}): Promise<Dataset> {
    return dataOf(
      this.api.POST('/v1/datasets', {
        params: { query: { name: (file as Partial<File>).name, ...options } },
        ...asBody(file),
      }),
    );
  }

  startJob(request: JobRequest): Promise<Job> {
    return dataOf(this.api.POST('/v1/jobs', { body: request }));
  }

  job(id: string): Promise<Job> {
    return dataOf(this.api.GET('/v1/jobs/{id}', { params: byId(id) }));
  }

  /** Resolves when the job has succeeded, and rejects with a JobError if it fails or is cancelled. */
  waitForJob(id: string, options: WaitOptions = {}): Promise<FinishedJob> {
    return waitForJob(this.api, id, options);
  }

  cancelJob(id: string): Promise<Job> {
    return dataOf(this.api.POST('/v1/jobs/{id}/cancel', { params: byId(id) }));
  }

  /** The job's best trials, best first. */
  async leaderboard(jobId: string, limit = 10): Promise<Trial[]> {
    const params = { ...byId(jobId), query: { limit } };
    return (await dataOf(this.api.GET('/v1/jobs/{id}/trials', { params }))).items;
  }

  importance(modelId: string): Promise<Importance> {
    return dataOf(this.api.GET('/v1/models/{id}/importance', { params: byId(modelId) }));
  }

  predict(modelId: string, request: PredictRequest): Promise<PredictReply> {
    const call = this.api.POST('/v1/models/{id}/predict', { params: byId(modelId), body: request });
    return dataOf(call);
  }

  async predictFile(modelId: string, file: Blob, options: FileOptions = {}): Promise<ScoredFile> {
    const params = { ...byId(modelId), query: options };
    const { data, response } = await this.api.POST('/v1/models/{id}/predict', {
      params,
      parseAs: 'stream',
      ...asBody(file),
    });
    const findings = JSON.parse(response.headers.get('Coppice-Findings') ?? '[]') as Finding[];
    return { csv: data as ReadableStream<Uint8Array>, findings };
  }

  /** Takes a JSON download back. */
  importModel(file: Blob, options: { name?: string } = {}): Promise<Model> {
    return dataOf(this.api.POST('/v1/models', { params: { query: options }, ...asBody(file) }));
  }

  /** The model's file. `writeFile` of node:fs/promises and `loadModel` both take this stream. */
  download(modelId: string, options: DownloadOptions = {}): Promise<ReadableStream<Uint8Array>> {
    const params = { ...byId(modelId), query: options };
    const call = this.api.GET('/v1/models/{id}/download', { params, parseAs: 'stream' });
    return dataOf(call) as Promise<ReadableStream<Uint8Array>>;
  }
}
