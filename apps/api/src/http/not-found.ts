import { NotFoundException } from '@nestjs/common';

/** The same answer for what never existed, what was deleted, and what belongs to another workspace. */
export function notFound(kind: string, id: string): NotFoundException {
  return new NotFoundException(`There is no ${kind} with the id "${id}".`);
}
