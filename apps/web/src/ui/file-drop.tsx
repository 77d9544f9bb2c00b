import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Loading } from './states.js';

interface Props {
  label: string;
  hint: string;
  /** What is being done with the last file, while it lasts. */
  busy: string | false;
  onFile: (file: File) => void;
}

export function FileDrop({ label, hint, busy, onFile }: Props): VNode {
  const [over, setOver] = useState(false);
  const take = (files?: FileList | null): void => {
    if (files?.length && !busy) onFile(files[0]);
  };
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === 'dragover');
  };
  return (
    <label
      class={over ? 'drop over' : 'drop'}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={(event) => {
        hover(event);
        take(event.dataTransfer?.files);
      }}
    >
      <input
        type="file"
        class="unseen"
        disabled={Boolean(busy)}
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // Otherwise choosing the same file again, after mending it, would do nothing.
          currentTarget.value = '';
        }}
      />
      {busy ? (
        <Loading label={busy} />
      ) : (
        <>
          <strong>{label}</strong>
          <span class="muted">{hint}</span>
        </>
      )}
    </label>
  );
}
