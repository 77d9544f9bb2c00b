import { InputError } from '#engine/table/input-error.js';

export class NotFoundError extends InputError {}

/**
 * The same answer for what never existed, what was deleted, and what belongs to another workspace.
 * @param pointer The field that holds the id, if the path does not.
 */
export function notFound(kind: string, id: string, pointer?: string): NotFoundError {
  return new NotFoundError(`There is no ${kind} with the id "${id}".`, pointer);
}
