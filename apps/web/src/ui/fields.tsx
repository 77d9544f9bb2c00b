import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';

interface Labelled {
  label: string;
  hint?: ComponentChildren;
}

interface Bound {
  value: string;
  onChange: (value: string) => void;
}

export function Field({
  id,
  label,
  hint,
  children,
}: Labelled & { id: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
      {hint && <p id={`${id}-hint`}>{hint}</p>}
    </div>
  );
}

export function Suggestions({ id, values }: { id: string; values: readonly string[] }): VNode {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

type InputProps = Pick<InputHTMLAttributes, 'placeholder' | 'required' | 'min' | 'max' | 'step'> & {
  type?: 'text' | 'number' | 'password';
  suggestions?: readonly string[];
};

export function TextField({
  label,
  hint,
  onChange,
  suggestions,
  ...input
}: Labelled & Bound & InputProps): VNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <input
        {...(input as { type?: 'text' })}
        id={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        list={suggestions && `${id}-suggestions`}
        autocomplete="off"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {suggestions && <Suggestions id={`${id}-suggestions`} values={suggestions} />}
    </Field>
  );
}

interface ParsedProps<Value> extends Labelled, InputProps {
  value: Value;
  onChange: (value: Value) => void;
  parse: (text: string) => Value;
  print: (value: Value) => string;
}

/** Keeps the text as typed for as long as it means the value, so that "0.0" can become "0.05". */
export function ParsedField<Value>({ value, onChange, parse, print, ...field }: ParsedProps<Value>): VNode {
  const [typed, setTyped] = useState('');
  const change = (text: string): void => {
    setTyped(text);
    onChange(parse(text));
  };
  return (
    <TextField
      {...field}
      value={print(parse(typed)) === print(value) ? typed : print(value)}
      onChange={change}
    />
  );
}

export function NumberField(props: Omit<ParsedProps<number | undefined>, 'parse' | 'print'>): VNode {
  const parse = (text: string): number | undefined => (text === '' ? undefined : Number(text));
  return (
    <ParsedField type="number" step="any" {...props} parse={parse} print={(value) => String(value ?? '')} />
  );
}

interface SelectProps extends Labelled, Bound {
  options: readonly string[];
  /** What the empty value is called. Without it, there is none. */
  blank?: string;
  describe?: (option: string) => string;
  required?: boolean;
}

export function SelectField({
  label,
  hint,
  onChange,
  options,
  blank,
  describe,
  ...select
}: SelectProps): VNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <select
        {...select}
        id={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {blank !== undefined && <option value="">{blank}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {describe?.(option) ?? option}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function SearchBox({ label, value, onChange }: Bound & { label: string }): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
