import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import type { z } from 'zod';
import { validate } from '#contracts/validate.js';

/**
 * Applies the zod schema of `@Body({ schema })`, `@Query({ schema })` and `@Param(name, { schema })`.
 * Nest's own pipe would drop columns called `constructor` or `prototype`.
 */
export class ValidationPipe implements PipeTransform {
  transform(value: unknown, { schema }: ArgumentMetadata): unknown {
    return schema ? validate(schema as z.ZodType, value) : value;
  }
}
