import type { Model } from '#contracts/models.js';
import { useMutation } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { predictFile } from '../../api/models.js';
import { Card } from '../../ui/card.js';
import { FileDrop } from '../../ui/file-drop.js';
import { Findings } from '../../ui/findings.js';
import { ListField } from '../../ui/list-field.js';
import { saveFile } from '../../ui/save-file.js';
import { Problem } from '../../ui/states.js';

const resultName = (file: File): string => `${file.name.replace(/\.\w+(\.gz)?$/, '')}-predictions.csv`;

/** `columns` are those of the model's own table, which the file is likely to share. */
export function ScoreFile({ model, columns }: { model: Model; columns: readonly string[] }): VNode {
  const [keep, setKeep] = useState<string[]>([]);
  const scoring = useMutation({
    mutationFn: ({ file, ...options }: { file: File; keep: string[] }) =>
      predictFile(model.id, file, options),
    onSuccess: ({ csv }, { file }) => saveFile(csv, resultName(file)),
  });
  return (
    <Card title="Score a file" note="You get a CSV file with a prediction for each row, in the same order.">
      <ListField
        label="Columns to copy into the result"
        hint="One to a box. An id column is the usual choice."
        suggestions={columns}
        onChange={setKeep}
      />
      <FileDrop
        label="Drop new rows here, or choose a file"
        hint="It needs the columns that the model learned from, in any order"
        busy={scoring.isPending && `Scoring ${scoring.variables.file.name}…`}
        onFile={(file) => scoring.mutate({ file, keep })}
      />
      <Problem error={scoring.error} />
      {scoring.isSuccess && <p role="status">Saved as {resultName(scoring.variables.file)}.</p>}
      <Findings findings={scoring.data?.findings ?? []} />
    </Card>
  );
}
