import type { Model } from '#contracts/models.js';
import { useMutation } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { storedKey } from '../../api/connection.js';
import { useRows } from '../../api/datasets.js';
import { downloadModel } from '../../api/models.js';
import { Card } from '../../ui/card.js';
import { Code } from '../../ui/code.js';
import { saveFile } from '../../ui/save-file.js';
import { Loading, Problem } from '../../ui/states.js';
import { inputsOf } from '../predict/try-row.js';
import { apiSnippet, DOWNLOADS, type Download, type Example } from './snippets.js';

function Format({ download, example }: { download: Download; example: Example }): VNode {
  const { title, note, file, query, snippet } = download;
  const saving = useMutation({
    mutationFn: () => downloadModel(example.model.id, query),
    onSuccess: (content) => saveFile(content, file),
  });
  const button = (
    <button class="primary" disabled={saving.isPending} onClick={() => saving.mutate()}>
      {saving.isPending ? 'Preparing…' : `Download ${file}`}
    </button>
  );
  return (
    <Card title={title} note={note} actions={button}>
      <Problem error={saving.error} />
      <Code text={snippet(example)} />
    </Card>
  );
}

export function DownloadTab({ model }: { model: Model }): VNode {
  const rows = useRows(model.datasetId);
  if (rows.isPending) return <Loading />;
  const example = { model, row: inputsOf(model, rows.data?.[0]) };
  return (
    <>
      <div class="grid">
        {DOWNLOADS.map((download) => (
          <Format key={download.file} download={download} example={example} />
        ))}
      </div>
      <Card title="Or leave it here" note="This service answers for it.">
        <Code text={apiSnippet(example, location.origin, storedKey() !== undefined)} />
      </Card>
    </>
  );
}
