import { type FitBytes, fitBytes } from '../learn/memory.js';
import type { Candidate, SearchShape } from './search/strategy.js';
import { settingsOf } from './settings.js';

/** A kept model is held twice for a moment: as arrays, and packed. */
const COPIES_OF_A_MODEL = 2;

export function candidateBytes(candidate: Candidate, shape: SearchShape): FitBytes {
  const size = { rows: shape.rows, features: shape.columns.length, classCount: shape.classCount };
  return fitBytes(candidate.algorithm, settingsOf(candidate, shape), size);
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
