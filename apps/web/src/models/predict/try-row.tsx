import { formatCell } from '#charts/format.js';
import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Row } from '../../api/datasets.js';
import { usePrediction } from '../../api/models.js';
import { cellText } from '../../datasets/columns.js';
import { Card } from '../../ui/card.js';
import { ColumnWindow } from '../../ui/column-window.js';
import { NumberField, SelectField, TextField } from '../../ui/fields.js';
import { Loaded, Outdated } from '../../ui/states.js';
import { useSettled } from '../../ui/use-settled.js';
import { Answer } from './answer.js';

const COLUMNS_AT_A_TIME = 24;
const INTERVAL = 0.9;

interface FieldProps {
  input: Model['inputs'][number];
  value: unknown;
  onChange: (value: unknown) => void;
}

function InputField({
  input: { name, type, range, levels = [], levelCount },
  value,
  onChange,
}: FieldProps): VNode {
  const hint = range?.map((end) => formatCell(end, type)).join(' to ');
  const common = {
    label: name,
    hint,
    value: cellText(value),
    onChange: (text: string) => onChange(text || null),
  };
  if (type === 'number') {
    const number = typeof value === 'number' ? value : undefined;
    return (
      <NumberField
        {...common}
        placeholder="Missing"
        value={number}
        onChange={(typed) => onChange(typed ?? null)}
      />
    );
  }
  if (levels.length > 0 && levels.length === levelCount) {
    return (
      <SelectField
        {...common}
        blank="Missing"
        options={[...new Set([...levels, common.value])].filter(Boolean)}
      />
    );
  }
  return <TextField {...common} placeholder="Missing" suggestions={levels} />;
}

/** Of an example row, what the model reads. */
export function inputsOf({ inputs }: Model, example?: Row): Row {
  return Object.fromEntries(inputs.map(({ name }) => [name, example ? example[name] : null]));
}

export function TryRow({ model, examples }: { model: Model; examples: readonly Row[] }): VNode {
  const [example, setExample] = useState(0);
  const [row, setRow] = useState(() => inputsOf(model, examples[0]));
  const request = JSON.stringify({
    rows: [row],
    explain: true,
    interval: model.task === 'regression' ? INTERVAL : undefined,
  });
  const asked = useSettled(request);
  const prediction = usePrediction(model.id, asked);
  const takeNext = (): void => {
    const next = (example + 1) % examples.length;
    setExample(next);
    setRow(inputsOf(model, examples[next]));
  };
  return (
    <div class="grid top">
      <Card
        title="Try a row"
        note={examples.length > 0 && `It starts as row ${example + 1} of the table. Change any value.`}
        actions={examples.length > 1 && <button onClick={takeNext}>Next row</button>}
      >
        <ColumnWindow columns={model.inputs} size={COLUMNS_AT_A_TIME}>
          {(shown) => (
            <div class="fields dense">
              {shown.map((input) => (
                <InputField
                  key={input.name}
                  input={input}
                  value={row[input.name]}
                  onChange={(value) => setRow({ ...row, [input.name]: value })}
                />
              ))}
            </div>
          )}
        </ColumnWindow>
      </Card>
      <div class="stack following">
        <Outdated when={asked !== request || prediction.isPlaceholderData}>
          <Loaded query={prediction}>{(reply) => <Answer model={model} reply={reply} />}</Loaded>
        </Outdated>
      </div>
    </div>
  );
}
