import { fromBinary } from '#engine/model/format/binary.js';
import type { ClassLabel, Model } from '#engine/model/model.js';
import { InputError } from '#engine/table/input-error.js';
import type { Table } from '#engine/table/table.js';
import { prepare, type Prepared, type Scope } from '#engine/tune/prepare/build-problem.js';
import { joinTables } from '#engine/tune/prepare/join-tables.js';
import { type SharedProblem, shareProblem } from '#engine/tune/prepare/shared-problem.js';
import type { Plan } from '#engine/tune/request/plan.js';
import { usedColumns } from '#engine/tune/request/roles.js';
import type { ResolvedTuning } from '#engine/tune/request/tuning.js';
import type { Outcome } from '#engine/tune/run/tasks.js';
import type { Bench, Scratch } from '#engine/tune/work/bench.js';
import { doWork, type SearchWork } from '#engine/tune/work/do-work.js';
import { csvLine } from '#ingest/write-csv.js';
import { loadTable } from '#platform/datasets/stored-table.js';
import { readScratch } from '#platform/jobs/scratch-store.js';
import { stageModel } from '#platform/models/model-store.js';
import { Moved } from '#platform/threads/moved.js';
import { threadBlobs, threadPool } from '#platform/threads/thread-context.js';
import { letGo } from '#platform/garbage.js';
import { openProblem } from './open-problem.js';
import { isRaised, type StopFlag } from './stop-flag.js';

interface Preparation {
  readonly jobId: string;
  readonly request: ResolvedTuning;
  readonly scope?: Scope;
}

async function tableBlobs(jobId: string): Promise<{ own: string | null; test: string | null }> {
  const { rows } = await threadPool.query<{ own: string | null; test: string | null }>(
    `SELECT (SELECT "tableBlobId" FROM datasets WHERE id = "datasetId") AS own,
       (SELECT "tableBlobId" FROM datasets WHERE id = request->'test'->>'datasetId') AS test
     FROM jobs WHERE id = $1`,
    [jobId],
  );
  return rows.at(0) ?? { own: null, test: null };
}

async function loadAndPrepare({ jobId, request, scope }: Preparation): Promise<Prepared> {
  const load = (blobId: string | null, which: 'main' | 'test'): Promise<Table> => {
    if (blobId === null) throw new InputError("The job's dataset has been deleted.");
    return loadTable(threadBlobs, blobId, usedColumns(request, which));
  };
  const blobs = await tableBlobs(jobId);
  const table = await load(blobs.own, 'main');
  const test = request.test?.datasetId === undefined ? undefined : await load(blobs.test, 'test');
  return prepare(joinTables(table, test), request, scope);
}

export async function prepareProblem({
  key,
  ...preparation
}: Preparation & { key: string }): Promise<SharedProblem> {
  const shared = shareProblem(await loadAndPrepare(preparation), key);
  letGo(shared.bytes);
  return shared;
}

export interface Assignment {
  readonly jobId: string;
  readonly plan: Plan;
  readonly problem: SharedProblem;
  readonly work: SearchWork;
  readonly stop: StopFlag;
}

export interface Done {
  readonly outcome: Outcome;
  /** For the caller to store, so that the thread is free at once. */
  readonly scratch: readonly Scratch[];
}

export async function work({ jobId, plan, problem, work: assigned, stop }: Assignment): Promise<Moved<Done>> {
  const scratch: Scratch[] = [];
  const bench: Bench = {
    ...openProblem(problem),
    plan,
    shouldStop: () => isRaised(stop),
    refitProblem: async () =>
      (await loadAndPrepare({ jobId, request: plan.request, scope: 'refit' })).problem,
    model: () => loadBestModel(jobId),
    keep: (fold) => scratch.push(fold),
    kept: (trial, what) => readScratch(threadPool, jobId, trial, what),
    storeModel: (model) => stageModel(threadBlobs, model),
    storePruningPath: (report) => Promise.resolve(report),
    storeRows: async (rows) => ({ blobId: (await threadBlobs.write(csvLines(rows))).id }),
  };
  const outcome = await doWork(bench, assigned);
  const buffers = scratch.flatMap(({ predictions, fitted }) =>
    [predictions.buffer, fitted?.buffer ?? []].flat(),
  );
  return new Moved({ outcome, scratch }, buffers as ArrayBuffer[]);
}

async function loadBestModel(jobId: string): Promise<Model> {
  const { rows } = await threadPool.query<{ blobId: string }>(
    'SELECT "blobId" FROM models WHERE id = (SELECT "modelId" FROM jobs WHERE id = $1)',
    [jobId],
  );
  if (rows.length === 0) throw new InputError("The job's model has been deleted.");
  return fromBinary<Model>(await threadBlobs.read(rows[0].blobId));
}

function* csvLines(rows: Iterable<readonly ClassLabel[]>): Generator<Uint8Array> {
  for (const row of rows) yield Buffer.from(csvLine(row));
}
