import type { Page, PageQuery } from '#contracts/common.js';
import { InputError } from '#engine/table/input-error.js';

interface NewestFirst<Where> {
  where: Where & { id: { lt?: string } };
  orderBy: { id: 'desc' };
  take: number;
}

/** The arguments of Prisma's `findMany` for one page. Pass its rows to `toPage`. */
export function newestFirst<Where extends object>(where: Where, query: PageQuery): NewestFirst<Where> {
  return { where: { ...where, id: { lt: query.cursor } }, orderBy: { id: 'desc' }, take: query.limit + 1 };
}

export function toPage<Row extends { id: string }, Item>(
  rows: Row[],
  { limit }: PageQuery,
  present: (row: Row) => Item,
): Page<Item> {
  const nextCursor = rows.length > limit ? rows[limit - 1].id : null;
  return { items: rows.slice(0, limit).map((row) => present(row)), nextCursor };
}

/** Where a page starts, in a list that pages by position. */
export function offsetOf({ cursor = '0' }: PageQuery): number {
  if (/^\d{1,9}$/.test(cursor)) return Number(cursor);
  throw new InputError('The cursor is not one that this list gave. Pass its `nextCursor`.', '/cursor');
}

export function toOffsetPage<Item>(items: Item[], query: PageQuery, total: number): Page<Item> {
  const end = offsetOf(query) + items.length;
  return { items, nextCursor: items.length > 0 && end < total ? String(end) : null };
}
