import { type FitBytes, fitBytes } from '../learn/memory.js';
import { derivedColumns } from './derive/families.js';
import type { Candidate, SearchShape } from './search/strategy.js';
import { settingsOf } from './settings.js';

/** A kept model is held twice for a moment: as arrays, and packed. */
const COPIES_OF_A_MODEL = 2;

export function candidateBytes(candidate: Candidate, shape: SearchShape): FitBytes {
  const { rows, columns, classCount } = shape;
  const derived = derivedColumns(candidate.features ?? [], columns.length);
  const size = { rows, features: columns.length + derived, classCount };
  const bytes = fitBytes(candidate.algorithm, settingsOf(candidate, shape), size);
  return { ...bytes, working: bytes.working + rows * derived * Float64Array.BYTES_PER_ELEMENT };
}

export function bytesWithModel({ working, member }: FitBytes): number {
  return working + COPIES_OF_A_MODEL * member;
}

export function foldBytes(rows: number, folds: number): number {
  return rows * folds * Uint32Array.BYTES_PER_ELEMENT;
}

/** What the threads of a worker share: the float columns, and the rows of each fold. */
export function problemBytes({ rows, columns, folds }: SearchShape): number {
  return rows * (columns.length + 1) * Float64Array.BYTES_PER_ELEMENT + foldBytes(rows, folds);
}
