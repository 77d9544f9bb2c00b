import { v7 } from 'uuid';

/** Ids sort by the time of their making, so lists page by id alone. */
export function newId(): string {
  return v7();
}
