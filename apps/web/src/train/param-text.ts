/** One value, a list of them, or a range, as a job's `params` has them. */
export type Setting = unknown;

const RANGE = /^(\S+?)\s*\.\.\s*(\S+)(\s+log)?$/;
const PYTHON_WORDS = new Map([
  ['None', 'null'],
  ['True', 'true'],
  ['False', 'false'],
]);

function parseValue(word: string): unknown {
  if (Number.isFinite(Number(word))) return Number(word);
  try {
    return JSON.parse(PYTHON_WORDS.get(word) ?? word);
  } catch {
    return word.replace(/^'(.*)'$/, '$1');
  }
}

function parseList(text: string): unknown[] {
  try {
    return JSON.parse(`[${text}]`) as unknown[];
  } catch {
    const words = text.split(',').map((word) => word.trim());
    return words.filter(Boolean).map(parseValue);
  }
}

/** Reads `3`, `2, 4, None`, `[2, 4]`, `sqrt, 0.5` or `0.01..0.3 log`. Blank is undefined: the default. */
export function parseSetting(typed: string): Setting {
  const text = typed.trim().replace(/^\[(.*)\]$/, '$1');
  const range = RANGE.exec(text);
  if (range) return { min: parseValue(range[1]), max: parseValue(range[2]), ...(range[3] && { log: true }) };
  const values = parseList(text);
  return values.length > 1 ? values : values[0];
}

function isRange(setting: Setting): setting is { min: number; max: number; log?: boolean } {
  return typeof setting === 'object' && setting !== null && 'min' in setting && 'max' in setting;
}

export function settingText(setting: Setting): string {
  if (setting === undefined) return '';
  if (isRange(setting)) return `${setting.min}..${setting.max}${setting.log ? ' log' : ''}`;
  const values: unknown[] = [setting].flat();
  return values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join(', ');
}
