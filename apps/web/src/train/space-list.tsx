import { spoken } from '#charts/format.js';
import type { Algorithm } from '#contracts/algorithms.js';
import type { Task } from '#engine/table/target.js';
import type { ModelRequest } from '#engine/tune/request/tuning.js';
import type { VNode } from 'preact';
import { ParsedField } from '../ui/fields.js';
import { parseSetting, settingText } from './param-text.js';

interface AdderProps {
  label: string;
  options: readonly string[];
  describe?: (option: string) => string;
  onAdd: (option: string) => void;
}

/** With a button, since arrow keys change a select's value at every step. */
function Adder({ label, options, describe = String, onAdd }: AdderProps): VNode | null {
  if (options.length === 0) return null;
  return (
    <div class="row">
      <select aria-label={label}>
        {options.map((option) => (
          <option key={option} value={option}>
            {describe(option)}
          </option>
        ))}
      </select>
      <button
        type="button"
        onClick={({ currentTarget }) =>
          onAdd((currentTarget.previousElementSibling as HTMLSelectElement).value)
        }
      >
        {label}
      </button>
    </div>
  );
}

interface SpaceProps {
  algorithm: Algorithm;
  task?: Task;
  /** A parameter that is left blank is there with no value, which JSON leaves out. */
  params: Readonly<Record<string, unknown>>;
  onChange: (params: Record<string, unknown>) => void;
  onRemove?: () => void;
}

function Space({ algorithm, task, params, onChange, onRemove }: SpaceProps): VNode {
  const without = (name: string): Record<string, unknown> =>
    Object.fromEntries(Object.entries(params).filter(([other]) => other !== name));
  const chosen = Object.keys(params).flatMap((name) =>
    algorithm.params.filter((param) => param.name === name),
  );
  return (
    <section class="space stack tight" aria-label={spoken(algorithm.name)}>
      <div class="row spread">
        <h3>{spoken(algorithm.name)}</h3>
        {onRemove && (
          <button type="button" class="quiet" onClick={onRemove}>
            Remove {algorithm.name}
          </button>
        )}
      </div>
      <p class="muted small">{algorithm.description}</p>
      {chosen.map(({ name, description, ...param }) => (
        <div class="param" key={name}>
          <ParsedField
            label={name}
            hint={description}
            placeholder={`Default: ${settingText(task && task in param.defaults ? param.defaults[task] : param.default)}`}
            value={params[name]}
            parse={parseSetting}
            print={settingText}
            onChange={(setting) => onChange({ ...params, [name]: setting })}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(without(name))}
          >
            ×
          </button>
        </div>
      ))}
      <Adder
        label="Add a parameter"
        options={algorithm.params.map(({ name }) => name).filter((name) => !(name in params))}
        onAdd={(name) => onChange({ ...params, [name]: undefined })}
      />
    </section>
  );
}

interface Props {
  algorithms: readonly Algorithm[];
  task?: Task;
  spaces: readonly ModelRequest[];
  onChange: (spaces: ModelRequest[]) => void;
}

export function SpaceList({ algorithms, task, spaces, onChange }: Props): VNode {
  return (
    <>
      <p class="muted small">
        Give a parameter one value, a list such as <code>2, 4, null</code>, or a range such as{' '}
        <code>0.01..0.3 log</code>. Ranges need a search other than every combination.
      </p>
      {spaces.map((space, index) => (
        <Space
          key={`${index} ${space.algorithm}`}
          algorithm={algorithms.find(({ name }) => name === space.algorithm)!}
          task={task}
          params={space.params ?? {}}
          onChange={(params) => onChange(spaces.with(index, { ...space, params }))}
          onRemove={spaces.length > 1 ? () => onChange(spaces.toSpliced(index, 1)) : undefined}
        />
      ))}
      <Adder
        label="Add an algorithm"
        options={algorithms.filter(({ tasks }) => !task || tasks.includes(task)).map(({ name }) => name)}
        describe={spoken}
        onAdd={(algorithm) => onChange([...spaces, { algorithm }])}
      />
    </>
  );
}
