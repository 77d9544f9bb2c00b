import type { Finding } from '../../table/finding.js';
import { deriveSeed } from '../../table/random.js';
import type { Problem } from '../problem.js';

const LEAST_SHARE = 0.005;
/** Duplicates must be this many times as common as chance makes them in columns of few values. */
const BEYOND_CHANCE = 10;
const MOST_HASHED_COLUMNS = 64;

/** [rows]. Equal for equal rows; 52 bits, so that others hardly ever collide. */
function hashRows(columns: readonly Float64Array[]): Float64Array {
  const rowCount = columns[0].length;
  const [first, second] = [new Int32Array(rowCount), new Int32Array(rowCount)];
  for (const values of columns) {
    const words = new Int32Array(values.buffer, values.byteOffset, 2 * rowCount);
    for (let row = 0; row < rowCount; row++) {
      const missing = Number.isNaN(values[row]);
      const [low, high] = missing ? [1, 1] : [words[2 * row], words[2 * row + 1]];
      first[row] = deriveSeed(first[row] ^ low, high);
      second[row] = deriveSeed(second[row] ^ high, low);
    }
  }
  return new Float64Array(rowCount).map((_, row) => first[row] * 2 ** 20 + (second[row] >>> 12));
}

/** The chance that two rows agree everywhere, if the columns were independent. */
function chanceOfMatch(columns: readonly Float64Array[], sample: readonly number[]): number {
  return columns.reduce((chance, values) => {
    const matches = sample.filter((row, at) => at > 0 && Object.is(values[row], values[sample[at - 1]]));
    return (chance * matches.length) / sample.length;
  }, 1);
}

/** Rows that are scored in one fold while their exact copy is learned from. */
export function duplicateFindings({ inputs, data, folds }: Problem, sample: readonly number[]): Finding[] {
  const stride = Math.ceil(inputs.columns.length / MOST_HASHED_COLUMNS);
  const hashed = inputs.columns.filter((_, index) => index % stride === 0).map(({ values }) => values);
  const columns = [data.target.values, ...hashed];
  const hashes = hashRows(columns);
  const sorted = hashes.toSorted();
  const repeated = new Set(sorted.filter((hash, at) => hash === sorted[at - 1]));
  if (repeated.size === 0) return [];

  const crossing = new Set<number>();
  for (const { train, test } of folds) {
    const learned = new Set<number>();
    for (const row of train) if (repeated.has(hashes[row])) learned.add(hashes[row]);
    for (const row of test) if (learned.has(hashes[row])) crossing.add(row);
  }
  const share = crossing.size / inputs.rowCount;
  if (share < Math.max(LEAST_SHARE, BEYOND_CHANCE * inputs.rowCount * chanceOfMatch(columns, sample)))
    return [];
  return [
    {
      code: 'duplicate_rows',
      message:
        `${crossing.size} of ${inputs.rowCount} rows have an exact duplicate in another fold, which flatters ` +
        'the scores. Remove the copies, or keep them together with cv.groupColumn.',
    },
  ];
}
