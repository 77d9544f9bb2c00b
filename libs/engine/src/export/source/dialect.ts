/** Source text, piece by piece. */
export type Source = Generator<string, void>;

export type ValueType = 'int' | 'double';
export type ParameterType = ValueType | 'input' | 'output';

export interface Routine {
  readonly name: string;
  /** `input` is an array of doubles that is only read, `output` one that is written. */
  readonly parameters: Readonly<Record<string, ParameterType>>;
  readonly returns?: ValueType;
  readonly body: readonly string[];
}

export type NumberTable = Float64Array | Int32Array | Uint8Array;

/**
 * What JavaScript and C spell differently. Their expressions, branches and loops are alike, so the
 * prediction itself is written once, over this.
 */
export interface Dialect {
  /** The name of a table or routine at the top level of the file. */
  global(name: string): string;
  /** What starts the declaration of a variable. `rounded` is a double that no operation may be fused with. */
  readonly declare: Readonly<Record<ValueType | 'rounded', string>>;
  /** A double that reads back to the same bits. */
  number(value: number): string;
  math(name: 'exp' | 'log' | 'floor', argument: string): string;
  isNaN(value: string): string;
  isFinite(value: string): string;
  toInt(value: string): string;
  table(name: string, values: NumberTable): Source;
  routine(routine: Routine): string;
}

const VALUES_PER_LINE = 16;
const VALUES_PER_PIECE = 1024 * VALUES_PER_LINE;

/** The lines between the brackets of an array. */
export function* listValues(values: NumberTable, spell: (value: number) => string): Source {
  for (let start = 0; start < values.length; start += VALUES_PER_PIECE) {
    const end = Math.min(start + VALUES_PER_PIECE, values.length);
    let piece = '';
    for (let i = start; i < end; i++)
      piece += `${i % VALUES_PER_LINE === 0 ? '\n  ' : ''}${spell(values[i])},`;
    yield piece;
  }
  yield '\n';
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function block(opening: string, body: readonly string[]): string[] {
  return [`${opening} {`, ...indent(body), '}'];
}

export function loop(
  dialect: Dialect,
  index: string,
  count: number | string,
  body: readonly string[],
): string[] {
  return block(`for (${dialect.declare.int} ${index} = 0; ${index} < ${count}; ${index}++)`, body);
}

/** Writes each table, and returns their names. */
export function* writeTables<Key extends string>(
  dialect: Dialect,
  owner: string,
  tables: Record<Key, NumberTable>,
): Generator<string, Record<Key, string>> {
  const names = {} as Record<Key, string>;
  for (const key of Object.keys(tables) as Key[]) {
    names[key] = dialect.global(`${owner}_${key}`);
    yield* dialect.table(names[key], tables[key]);
  }
  return names;
}

/** Writes an ascending table, and returns the name of a routine that gives a value's place in it, or -1. */
export function* writeSearch(
  dialect: Dialect,
  owner: string,
  values: NumberTable,
): Generator<string, string> {
  const { sorted } = yield* writeTables(dialect, owner, { sorted: values });
  const name = dialect.global(`${owner}_find`);
  yield dialect.routine({
    name,
    parameters: { value: 'double', low: 'int', high: 'int' },
    returns: 'int',
    body: [
      ...block('while (low < high)', [
        `${dialect.declare.int} middle = low + ((high - low) >> 1);`,
        `if (${sorted}[middle] == value) return middle;`,
        `if (${sorted}[middle] < value) low = middle + 1;`,
        'else high = middle;',
      ]),
      'return -1;',
    ],
  });
  return name;
}
