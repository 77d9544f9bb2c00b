import { Injectable } from '@nestjs/common';
import type { JobRequest } from '#contracts/jobs.js';
import { InputError } from '#engine/table/input-error.js';
import type { Plan } from '#engine/tune/request/plan.js';
import { BlobStore } from '#platform/blobs/blob-store.js';
import { Pool } from '#platform/database/pool.js';
import { Settings } from '#platform/settings/settings.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import { PassingThreads } from '../datasets/passing-threads.js';
import { notFound } from '../http/not-found.js';
import type * as Tasks from './job-tasks.js';
import { type Planning, planRequest, type StoredDataset } from './plan-request.js';

/** Up to here a plan takes about ten milliseconds, far less than starting a thread for it. */
const LIGHT = { rowsTimesFolds: 150_000, columns: 500, requestCharacters: 2_000 };
/** From here on, it leaves a thread with about 100 MB. */
const LARGE_ROWS_TIMES_FOLDS = 2_000_000;
const USUAL_FOLDS = 5;
const TASKS = new URL('./job-tasks.js', import.meta.url);

function rowsTimesFolds({ request, dataset, test }: Planning): number {
  const { folds = USUAL_FOLDS, repeats = 1, foldColumn } = request.cv ?? {};
  const given = dataset.columns.find(({ name }) => name === foldColumn)?.distinct;
  return (dataset.rowCount + (test?.rowCount ?? 0)) * (given ?? folds * repeats);
}

function isLight(planning: Planning): boolean {
  const { request, dataset } = planning;
  return (
    rowsTimesFolds(planning) <= LIGHT.rowsTimesFolds &&
    dataset.columns.length <= LIGHT.columns &&
    JSON.stringify(request).length <= LIGHT.requestCharacters
  );
}

/** Checks a request against its datasets. */
@Injectable()
export class Planner {
  private readonly tasks: ThreadModule<typeof Tasks>;
  private readonly largeTasks: ThreadModule<typeof Tasks>;

  constructor(
    private readonly pool: Pool,
    private readonly blobs: BlobStore,
    private readonly settings: Settings,
    threads: Threads,
    passingThreads: PassingThreads,
  ) {
    this.tasks = threads.module(TASKS);
    this.largeTasks = passingThreads.module(TASKS);
  }

  async plan(workspaceId: string, request: JobRequest): Promise<Plan> {
    const testId = request.test?.datasetId;
    if (testId === request.datasetId) {
      throw new InputError(
        'The test dataset is the one to learn from. Give a fraction instead.',
        '/test/datasetId',
      );
    }
    const planning = {
      request,
      dataset: await this.dataset(workspaceId, request.datasetId, '/datasetId'),
      test: testId === undefined ? undefined : await this.dataset(workspaceId, testId, '/test/datasetId'),
      memoryBytes: await this.workerMemory(),
    };
    if (isLight(planning)) return planRequest(this.blobs, planning);
    return (rowsTimesFolds(planning) < LARGE_ROWS_TIMES_FOLDS ? this.tasks : this.largeTasks).run(
      'plan',
      planning,
    );
  }

  private async dataset(workspaceId: string, id: string, pointer: string): Promise<StoredDataset> {
    const { rows } = await this.pool.query<StoredDataset>(
      'SELECT "rowCount", columns, "tableBlobId" FROM datasets WHERE id = $1 AND "workspaceId" = $2',
      [id, workspaceId],
    );
    if (rows.length === 0) throw notFound('dataset', id, pointer);
    return rows[0];
  }

  /** The least of any worker, since any may get any task. While there is none, this machine's. */
  private async workerMemory(): Promise<number> {
    const { rows } = await this.pool.query<{ bytes: number | null }>(
      'SELECT min("memoryBytes") AS bytes FROM workers WHERE "expiresAt" > now()',
    );
    return rows[0].bytes ?? this.settings.memoryBytes;
  }
}
