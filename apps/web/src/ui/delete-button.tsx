import { useQueryClient } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from './dialog.js';
import { Problem } from './states.js';
import { useOpening } from './use-opening.js';

interface Props {
  noun: string;
  consequence: string;
  remove: () => Promise<unknown>;
  /** Where to go once it is gone. */
  then: string;
}

export function DeleteButton({ noun, consequence, remove, then }: Props): VNode {
  const [asking, setAsking] = useState(false);
  const cache = useQueryClient();
  const removeAndForget = async (): Promise<string> => {
    await remove();
    cache.removeQueries();
    return then;
  };
  const deletion = useOpening(removeAndForget, { replace: true });
  return (
    <>
      <button class="quiet" onClick={() => setAsking(true)}>
        Delete
      </button>
      {asking && (
        <Dialog title={`Delete this ${noun}?`} onClose={() => setAsking(false)}>
          <p>{consequence}</p>
          <Problem error={deletion.error} />
          <div class="row">
            <button onClick={() => setAsking(false)}>Keep it</button>
            <button class="danger" disabled={deletion.isPending} onClick={() => deletion.mutate()}>
              Delete the {noun}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
