import type { ComponentChildren, VNode } from 'preact';
import type { Pages } from '../api/pages.js';
import { Loaded, Outdated } from './states.js';

interface Props<Item> {
  query: Pages<Item>;
  empty: ComponentChildren;
  children: (items: Item[]) => ComponentChildren;
}

export function Paged<Item>({ query, empty, children }: Props<Item>): VNode {
  return (
    <Outdated when={query.isPlaceholderData}>
      <Loaded query={query}>{(items) => (items.length > 0 ? children(items) : empty)}</Loaded>
      {query.hasNextPage && (
        <div>
          <button disabled={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
            Show more
          </button>
        </div>
      )}
    </Outdated>
  );
}
