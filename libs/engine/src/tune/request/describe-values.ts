import { z } from 'zod';
import type { ParamSpec } from '../../learn/params.js';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A parameter's values in words, such as "an integer from 1, or null". */
export function describeValues({ schema }: ParamSpec): string {
  return choices(z.toJSONSchema(schema)).join(', or ');
}

function choices(schema: JsonSchema): string[] {
  if (schema.anyOf) return schema.anyOf.flatMap(choices);
  if (schema.enum) return [schema.enum.map((value) => JSON.stringify(value)).join(', ')];
  if (schema.const !== undefined) return [JSON.stringify(schema.const)];
  switch (schema.type) {
    case 'integer':
      return [`an integer${bounds(schema)}`];
    case 'number':
      return [`a number${bounds(schema)}`];
    case 'boolean':
      return ['true or false'];
    case 'object':
      return [
        schema.properties ? `{${Object.keys(schema.properties).join(', ')}}` : 'an object of numbers by name',
      ];
    default:
      return [String(schema.type)];
  }
}

function bounds({ minimum, exclusiveMinimum, maximum, exclusiveMaximum }: JsonSchema): string {
  return Object.entries({
    from: minimum,
    above: exclusiveMinimum,
    'up to': maximum,
    'and below': exclusiveMaximum,
  })
    .filter(([, bound]) => typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER)
    .map(([word, bound]) => ` ${word} ${bound}`)
    .join('');
}
