import { block, listValues } from './dialect.js';
import type { Dialect, NumberTable, ParameterType } from './dialect.js';

/** `int` has only 16 bits on some controllers. */
const TYPES: Record<ParameterType, string> = {
  int: 'int32_t ',
  double: 'double ',
  input: 'const double *',
  output: 'double *',
};

export function cDialect(prefix: string): Dialect {
  return {
    global: (name) => `${prefix}_${name}`,
    // A fused multiply-add rounds once where the service rounds twice, which can cross a threshold.
    declare: { int: 'int32_t', double: 'double', rounded: 'volatile double' },
    number: doubleLiteral,
    math: (name, argument) => `${name}(${argument})`,
    isNaN: (value) => `isnan(${value})`,
    isFinite: (value) => `isfinite(${value})`,
    toInt: (value) => `(int32_t)${value}`,
    *table(name, values) {
      const doubles = values instanceof Float64Array;
      yield `static const ${doubles ? 'double' : narrowestInteger(values)} ${name}[] = {`;
      // C has no empty arrays.
      yield* listValues(values.length > 0 ? values : Uint8Array.of(0), doubles ? doubleLiteral : String);
      yield '};\n';
    },
    routine({ name, parameters, returns, body }) {
      const list = Object.entries(parameters).map(([parameter, type]) => TYPES[type] + parameter);
      const unused = body.length > 0 ? [] : Object.keys(parameters).map((parameter) => `(void)${parameter};`);
      const opening = `static inline ${returns ? TYPES[returns] : 'void '}${name}(${list.join(', ')})`;
      return `\n${block(opening, [...unused, ...body]).join('\n')}\n\n`;
    },
  };
}

function doubleLiteral(value: number): string {
  if (!Number.isFinite(value)) return String(value).toUpperCase();
  const digits = String(value);
  return /[.e]/.test(digits) ? digits : `${digits}.0`;
}

function narrowestInteger(values: NumberTable): string {
  let largest = 0;
  for (const value of values) largest = Math.max(largest, value);
  return largest < 2 ** 7 ? 'int8_t' : largest < 2 ** 15 ? 'int16_t' : 'int32_t';
}
