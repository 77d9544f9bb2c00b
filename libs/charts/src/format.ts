import type { Cell } from '#engine/explain/schemas/common.js';
import type { ColumnType } from '#engine/table/table.js';

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const SECONDS_PER_DAY = 86_400;

/** A measured number for people: `digits` significant digits, but never fewer than its whole part has. */
export function formatNumber(value: number | null | undefined, digits = 4): string {
  if (value === null || value === undefined) return '–';
  const size = Math.abs(value);
  if (size === 0) return '0';
  if (size < 1e-4 || size >= 1e13) return Number(value.toPrecision(digits)).toExponential();
  if (size >= 10 ** digits) return WHOLE.format(value);
  return String(Number(value.toPrecision(digits)));
}

export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${WHOLE.format(count)} ${count === 1 ? singular : plural}`;
}

export function formatPercent(share: number): string {
  // Rounding must not turn "almost" into "all" or "none".
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  return `${Number((share * 100).toFixed(1))}%`;
}

function formatEpochSeconds(seconds: number): string {
  const iso = new Date(seconds * 1000).toISOString();
  return seconds % SECONDS_PER_DAY === 0 ? iso.slice(0, 10) : iso.slice(0, 16).replace('T', ' ');
}

/** A value of a column. Dates are seconds since the epoch. */
export function formatCell(value: Cell, type: ColumnType): string {
  if (typeof value !== 'number') return value ?? '(missing)';
  return type === 'datetime' ? formatEpochSeconds(value) : formatNumber(value);
}

/** A hyperparameter's value. */
export function formatParam(value: unknown): string {
  if (typeof value === 'number') return Number.isInteger(value) ? String(value) : formatNumber(value);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const SPOKEN_NAMES = new Map([
  ['rmse', 'RMSE'],
  ['mae', 'MAE'],
  ['r2', 'R²'],
  ['roc_auc', 'ROC AUC'],
  ['f1', 'F1'],
  ['f1_macro', 'Macro F1'],
  ['brier', 'Brier score'],
  ['pinball', 'Pinball loss'],
  ['adaboost', 'AdaBoost'],
  ['bart', 'BART'],
  ['constant', 'Constant guess'],
  ['linear', 'Linear model'],
]);

/** One of Coppice's own names (a metric, an algorithm, a status) as a heading. Not for users' text. */
export function spoken(name: string): string {
  return SPOKEN_NAMES.get(name) ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}
