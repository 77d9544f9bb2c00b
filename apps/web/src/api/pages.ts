import type { Page } from '#contracts/common.js';
import {
  keepPreviousData,
  useInfiniteQuery,
  type QueryKey,
  type UseInfiniteQueryResult,
} from '@tanstack/preact-query';

const PAGE_SIZE = 20;

export type Pages<Item> = UseInfiniteQueryResult<Item[]>;

/** A list that grows by a page on request. `refreshMs` says when to load it all again, if ever. */
export function usePages<Item>(
  queryKey: QueryKey,
  load: (page: { limit: number; cursor?: string }) => Promise<Page<Item>>,
  refreshMs: (items: Item[]) => number | false = () => false,
): Pages<Item> {
  const itemsOf = (data?: { pages: Page<Item>[] }): Item[] => data?.pages.flatMap((page) => page.items) ?? [];
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => load({ limit: PAGE_SIZE, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
    select: itemsOf,
    refetchInterval: ({ state }) => refreshMs(itemsOf(state.data)),
  });
}
