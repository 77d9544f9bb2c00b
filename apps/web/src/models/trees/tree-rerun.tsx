import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { rerunAddress } from '../../train/rerun.js';

interface Props {
  model: Model;
  params: Record<string, unknown>;
  children: string;
}

/** A link to the training form, for one tree on this model's table. An uploaded model has none. */
export function TreeRerun({ model: { datasetId, jobId }, params, children }: Props): VNode | null {
  if (!datasetId || !jobId) return null;
  const changes = { models: [{ algorithm: 'tree', params }], search: { select: 'simplest' as const } };
  return (
    <a class="button" href={rerunAddress(datasetId, jobId, changes)}>
      {children}
    </a>
  );
}
