import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { useRows } from '../../api/datasets.js';
import { Loading } from '../../ui/states.js';
import { ScoreFile } from './score-file.js';
import { TryRow } from './try-row.js';

export function PredictTab({ model }: { model: Model }): VNode {
  // Rows of its table are only a convenience, so it is no error if that is gone.
  const examples = useRows(model.datasetId);
  return (
    <>
      {examples.isPending ? <Loading /> : <TryRow model={model} examples={examples.data ?? []} />}
      <ScoreFile model={model} columns={Object.keys(examples.data?.[0] ?? {})} />
    </>
  );
}
