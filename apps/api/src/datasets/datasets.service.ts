import { stat } from 'node:fs/promises';
import { ConflictException, Injectable } from '@nestjs/common';
import { MAX_NAME_LENGTH, type NamedPageQuery, type Page, type PageQuery } from '#contracts/common.js';
import type { Dataset, DatasetSummary, UploadQuery } from '#contracts/datasets.js';
import { shorten } from '#engine/table/profile.js';
import { readChunks } from '#ingest/formats/read-chunks.js';
import { cleanWord } from '#engine/table/reading/words.js';
import { BlobStore } from '#platform/blobs/blob-store.js';
import { Database } from '#platform/database/database.js';
import type { Dataset as DatasetRow } from '#platform/database/generated/client.js';
import { passingBytes } from '#platform/garbage.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import type { ResourceKey } from '../access/workspace.js';
import { notFound } from '../http/not-found.js';
import { newestFirst, offsetOf, toOffsetPage, toPage } from '../http/pagination.js';
import type * as Tasks from './dataset-tasks.js';
import { FileLimits } from './file-limits.js';
import { PassingThreads } from './passing-threads.js';
import type { ReceivedFile } from './receive-file.js';
import { withScratchFile } from './scratch-file.js';

const TASKS = new URL('./dataset-tasks.js', import.meta.url);
/** From here on, starting a thread takes little time beside reading the file. */
const LARGE_FILE_BYTES = 2 ** 26;

const SUMMARY = {
  id: true,
  name: true,
  rowCount: true,
  columnCount: true,
  bytes: true,
  options: true,
  createdAt: true,
} as const;
/** A page of a very wide table has fewer rows than asked for. */
const CELLS_PER_PAGE = 200_000;

function toSummary(row: Pick<DatasetRow, keyof typeof SUMMARY>): DatasetSummary {
  const { id, name, rowCount, columnCount } = row;
  return {
    id,
    name,
    rowCount,
    columnCount,
    bytes: Number(row.bytes),
    options: row.options as DatasetSummary['options'],
    createdAt: row.createdAt.toISOString(),
  };
}

function toDataset(row: DatasetRow): Dataset {
  const { readAs, findings, columns } = row;
  return { ...toSummary(row), readAs, findings, columns } as Dataset;
}

@Injectable()
export class DatasetsService {
  private readonly tasks: ThreadModule<typeof Tasks>;
  private readonly largeTasks: ThreadModule<typeof Tasks>;

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly files: FileLimits,
    threads: Threads,
    passingThreads: PassingThreads,
  ) {
    this.tasks = threads.module(TASKS);
    this.largeTasks = passingThreads.module(TASKS);
  }

  /** The file is stored while a thread reads it. Whatever fails, both blobs are published or neither stays. */
  async create(key: ResourceKey, file: ReceivedFile, { name, ...options }: UploadQuery): Promise<Dataset> {
    const { path } = file;
    const isLarge = (await stat(path)).size > LARGE_FILE_BYTES;
    const tasks = isLarge ? this.largeTasks : this.tasks;
    const reading = tasks.run('readAndStore', { path, options, limits: this.files.limits });
    const refusal = new AbortController();
    reading.catch((error) => refusal.abort(error));
    const storing = this.blobs.write(passingBytes(readChunks(path, refusal.signal)));
    const [original, table] = await Promise.allSettled([storing, reading]);
    const blobIds = [
      ...(original.status === 'fulfilled' ? [original.value.id] : []),
      ...(table.status === 'fulfilled' ? [table.value.tableBlobId] : []),
    ];
    try {
      const read = await reading;
      const { id: fileBlobId, size: bytes } = await storing;
      const data = {
        ...key,
        ...read,
        name: name ?? (shorten(cleanWord(file.name ?? ''), MAX_NAME_LENGTH - 1) || 'table'),
        columnCount: read.columns.length,
        options,
        bytes,
        fileBlobId,
        blobs: { connect: blobIds.map((id) => ({ id })) },
      };
      const summary = toSummary(await this.database.dataset.create({ data, select: SUMMARY }));
      return { ...summary, readAs: read.readAs, findings: read.findings, columns: read.columns };
    } catch (error) {
      await this.blobs.discard(blobIds);
      throw error;
    }
  }

  /** Makes a new dataset from the file that another was read from. */
  async reread(source: ResourceKey, id: string, query: UploadQuery): Promise<Dataset> {
    const { name, content } = await this.file(source);
    return withScratchFile(content, (path) => this.create({ ...source, id }, { path, name }, query));
  }

  async file(key: ResourceKey): Promise<{ name: string; bytes: number; content: AsyncGenerator<Buffer> }> {
    const { name, bytes, fileBlobId } = await this.locate(key);
    return { name, bytes: Number(bytes), content: this.blobs.stream(fileBlobId) };
  }

  async find(where: ResourceKey): Promise<Dataset | null> {
    const row = await this.database.dataset.findFirst({ where });
    return row && toDataset(row);
  }

  async get(key: ResourceKey): Promise<Dataset> {
    const dataset = await this.find(key);
    if (!dataset) throw notFound('dataset', key.id);
    return dataset;
  }

  async list(workspaceId: string, query: NamedPageQuery): Promise<Page<DatasetSummary>> {
    const page = newestFirst({ workspaceId, name: query.name }, query);
    return toPage(await this.database.dataset.findMany({ ...page, select: SUMMARY }), query, toSummary);
  }

  /** The page as JSON text. */
  async rows(key: ResourceKey, query: PageQuery): Promise<string> {
    const { tableBlobId: blobId, rowCount, columnCount } = await this.locate(key);
    const count = Math.min(query.limit, Math.ceil(CELLS_PER_PAGE / columnCount));
    const rows = await this.tasks.run('readRowsAsJson', { blobId, firstRow: offsetOf(query), count });
    const { nextCursor } = toOffsetPage(rows, query, rowCount);
    return `{"items":[${rows.join(',')}],"nextCursor":${JSON.stringify(nextCursor)}}`;
  }

  async delete(key: ResourceKey): Promise<void> {
    await this.database.$transaction(async (transaction) => {
      // A job locks its datasets as it is created. So it is either seen below, or finds this one gone.
      const locked = await transaction.$queryRaw<unknown[]>`
        SELECT 1 FROM datasets WHERE id = ${key.id} AND "workspaceId" = ${key.workspaceId} FOR UPDATE`;
      if (locked.length === 0) throw notFound('dataset', key.id);
      const [job] = await transaction.$queryRaw<{ id: string }[]>`
        SELECT id FROM jobs WHERE status IN ('queued', 'running')
          AND ${key.id} IN ("datasetId", request->'test'->>'datasetId') LIMIT 1`;
      if (job) {
        throw new ConflictException(
          `The job ${job.id} is running on this dataset. Cancel it, or wait for its end.`,
        );
      }
      await transaction.dataset.deleteMany({ where: key });
    });
  }

  /** All but the parts that grow with the number of columns. */
  private async locate(where: ResourceKey): Promise<Omit<DatasetRow, 'columns' | 'findings'>> {
    const row = await this.database.dataset.findFirst({ where, omit: { columns: true, findings: true } });
    if (!row) throw notFound('dataset', where.id);
    return row;
  }
}
