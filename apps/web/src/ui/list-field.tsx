import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Field, Suggestions } from './fields.js';

interface Props {
  label: string;
  hint: string;
  initial?: readonly string[];
  suggestions?: readonly string[];
  onChange: (items: string[]) => void;
}

/** A box for each item, since an item may hold any separator, and an empty one for the next. */
export function ListField({ label, hint, initial = [], suggestions = [], onChange }: Props): VNode {
  const id = useId();
  const [typed, setTyped] = useState(initial);
  const boxes = typed.at(-1) === '' ? typed : [...typed, ''];
  const change = (texts: string[]): void => {
    setTyped(texts);
    onChange(texts.map((text) => text.trim()).filter(Boolean));
  };
  return (
    <Field id={id} label={label} hint={hint}>
      <div class="row">
        {boxes.map((text, index) => (
          <input
            key={index}
            {...(index === 0 ? { id } : { 'aria-label': `${label}, ${index + 1}` })}
            aria-describedby={`${id}-hint`}
            list={`${id}-suggestions`}
            autocomplete="off"
            value={text}
            onInput={(event) => change(boxes.with(index, event.currentTarget.value))}
          />
        ))}
      </div>
      <Suggestions id={`${id}-suggestions`} values={suggestions} />
    </Field>
  );
}
