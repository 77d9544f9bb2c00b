import type { JobRequest } from '#contracts/jobs.js';
import type { ColumnProfile } from '#engine/table/profile.js';
import { type Described, planJob } from '#engine/tune/request/plan-job.js';
import type { Plan } from '#engine/tune/request/plan.js';
import { roleColumns } from '#engine/tune/request/roles.js';
import type { BlobStore } from '#platform/blobs/blob-store.js';
import { loadTable } from '#platform/datasets/stored-table.js';

export interface StoredDataset {
  readonly rowCount: number;
  readonly columns: readonly ColumnProfile[];
  readonly tableBlobId: string;
}

export interface Planning {
  readonly request: JobRequest;
  readonly dataset: StoredDataset;
  readonly test?: StoredDataset;
  readonly memoryBytes: number;
}

/** Reads the few columns that are not features; the profile tells enough of the others. */
export async function planRequest(
  blobs: BlobStore,
  { request, dataset, test, memoryBytes }: Planning,
): Promise<Plan> {
  const describe = async ({ columns, tableBlobId }: StoredDataset): Promise<Described> => {
    const names = roleColumns(request).filter((name) => columns.some((column) => column.name === name));
    return { columns, table: await loadTable(blobs, tableBlobId, names) };
  };
  return planJob(request, {
    ...(await describe(dataset)),
    test: test && (await describe(test)),
    memoryBytes,
  });
}
