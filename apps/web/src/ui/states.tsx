import type { UseQueryResult } from '@tanstack/preact-query';
import type { ComponentChildren, VNode } from 'preact';
import { isPassing } from '../api/connection.js';

export function Loading({ label = 'Loading…' }: { label?: string }): VNode {
  return (
    <span class="loading" role="status">
      {label}
    </span>
  );
}

export function Problem({ error, retry }: { error: Error | null; retry?: () => void }): VNode | null {
  if (!error) return null;
  return (
    <div class="problem" role="alert">
      <p>{error.message}</p>
      {retry && isPassing(error) && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p class="muted">{children}</p>
    </div>
  );
}

/** Fades the results inside it while they answer an earlier question than the controls now ask. */
export function Outdated({ when, children }: { when: boolean; children: ComponentChildren }): VNode {
  return (
    <div class="results" aria-busy={when}>
      {children}
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch: () => unknown };
  waiting?: string;
  children: (data: Data) => ComponentChildren;
}

/** What was loaded before stays in view when loading it again fails. */
export function Loaded<Data>({ query, waiting, children }: LoadedProps<Data>): VNode {
  const { data, error } = query;
  return (
    <>
      <Problem error={error} retry={() => void query.refetch()} />
      {data === undefined ? !error && <Loading label={waiting} /> : children(data)}
    </>
  );
}
