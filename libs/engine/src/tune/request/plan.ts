import type { Finding } from '../../table/finding.js';
import type { SearchShape } from '../search/strategy.js';
import type { AskedSpace } from './spaces.js';
import type { ResolvedTuning } from './tuning.js';

/** A request that has been checked against its table. Plain JSON, and fixed for the job's life. */
export interface Plan {
  readonly request: ResolvedTuning;
  readonly spaces: readonly AskedSpace[];
  readonly shape: SearchShape;
  /** Null where only the search will tell. */
  readonly trials: number | null;
  readonly findings: readonly Finding[];
}
