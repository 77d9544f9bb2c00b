import type { UploadOptions } from '#client/types.js';
import type { Dataset } from '#contracts/datasets.js';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { NumberField, SelectField, TextField } from '../ui/fields.js';
import { ListField } from '../ui/list-field.js';

export const MARK_NAMES: Partial<Record<string, string>> = {
  ',': 'Comma',
  ';': 'Semicolon',
  '\t': 'Tab',
  '|': 'Bar',
  ' ': 'Space',
  '.': 'Point',
};

export const DATE_ORDERS: Partial<Record<string, string>> = {
  dmy: 'Day first',
  mdy: 'Month first',
  ymd: 'Year first',
};

interface Props {
  given?: UploadOptions;
  detected?: Dataset['readAs'];
  busy?: boolean;
  onSubmit: (options: UploadOptions) => void;
}

export function ReadOptionsForm({ given = {}, detected, busy, onSubmit }: Props): VNode {
  const [options, setOptions] = useState(given);
  const set = (name: keyof UploadOptions) => (value: unknown) =>
    setOptions({ ...options, [name]: value === '' ? undefined : value });
  const choice = (name: 'delimiter' | 'decimal' | 'dateFormat', label: string, values: string[]): VNode => (
    <SelectField
      label={label}
      blank="Work it out"
      options={values}
      describe={(value) => MARK_NAMES[value] ?? DATE_ORDERS[value] ?? value}
      value={options[name] ?? ''}
      onChange={set(name)}
    />
  );
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(options);
  };
  const mayBe = (format: string): boolean => (detected?.format ?? format) === format;
  return (
    <form class="stack" onSubmit={submit}>
      <div class="fields">
        {mayBe('delimited') && choice('delimiter', 'Separator', [',', ';', '\t', '|', ' '])}
        {choice('decimal', 'Decimal mark', ['.', ','])}
        {choice('dateFormat', 'Order of dates', Object.keys(DATE_ORDERS))}
        <NumberField
          label="Header row"
          hint="The row with the names; 0 if there is none."
          value={options.header}
          onChange={set('header')}
        />
        <NumberField
          label="Footer rows"
          hint="Totals or notes at the end."
          value={options.footer}
          onChange={set('footer')}
        />
        <ListField
          label="Values that mean missing"
          hint="One to a box, such as ? or -999"
          initial={given.missing}
          onChange={set('missing')}
        />
        {mayBe('delimited') && (
          <TextField
            label="Encoding"
            hint="Such as windows-1252"
            value={options.encoding ?? ''}
            onChange={set('encoding')}
          />
        )}
        {mayBe('xlsx') && <TextField label="Sheet" value={options.sheet ?? ''} onChange={set('sheet')} />}
      </div>
      <div>
        <button disabled={busy}>Read it again</button>
      </div>
    </form>
  );
}
