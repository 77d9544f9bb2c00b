import type { Finding } from '../../table/finding.js';
import { InputError } from '../../table/input-error.js';
import { bytesWithModel, candidateBytes, foldBytes, problemBytes } from '../memory.js';
import { gridSize } from '../search/grid.js';
import { strategyFor } from '../search/strategies.js';
import type { SearchSetup, Space } from '../search/strategy.js';
import { corners } from './check-spaces.js';
import { MAX_FITS, MAX_FOLDS, MAX_PATHS, MAX_TRIALS } from './limits.js';
import type { Plan } from './plan.js';
import type { ResolvedTuning } from './tuning.js';

type Draft = Pick<Plan, 'request' | 'spaces' | 'shape'>;

export function searchSetup({ request, shape }: Draft, spaces: readonly Space[]): SearchSetup {
  return { ...request.search, seed: request.seed, spaces, shape };
}

/** The most trials that a job with these folds may run. */
export function trialLimit({ shape }: Draft): number {
  return Math.min(MAX_TRIALS, Math.floor(MAX_FITS / shape.folds));
}

/** Refuses too many trials, without listing any. Null where only the search will tell how many. */
export function countTrials(draft: Draft, findings: Finding[]): number | null {
  const { strategy, maxTrials } = draft.request.search;
  const paths = gridSize(draft.spaces.filter(({ alongPath }) => alongPath));
  if (paths > MAX_PATHS) {
    throw new InputError(
      `This asks for ${paths} pruning paths, and the limit is ${MAX_PATHS}. List fewer values beside "path".`,
      '/models',
    );
  }
  const { total = maxTrials } = strategyFor(searchSetup(draft, draft.spaces));
  if (total === undefined) return null;
  const limit = trialLimit(draft);
  if (total > limit) {
    throw new InputError(
      `This search has ${total.toLocaleString('en-US')} trials, and with ${draft.shape.folds} folds the limit is ${limit.toLocaleString('en-US')}. ` +
        'List fewer values, or set search.strategy to random with a lower maxTrials.',
      strategy === 'grid' ? '/models' : '/search/maxTrials',
    );
  }
  const isCut = strategy === 'grid' && maxTrials !== undefined && maxTrials < total;
  if (isCut) {
    const message = `maxTrials ends the grid after the first ${maxTrials} of its ${total} trials. The strategy random would spread them over all of it.`;
    findings.push({ code: 'grid_cut_short', message });
  }
  if (paths > 0) return null;
  return isCut ? maxTrials : total;
}

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20).toLocaleString('en-US')} MB`;

function demandMemory(
  needed: number,
  available: number,
  what: string,
  wayOut: string,
  pointer: string,
): void {
  if (needed <= available) return;
  throw new InputError(
    `${what} may need ${megabytes(needed)}, and a worker has ${megabytes(available)}. ${wayOut}, or raise COPPICE_MEMORY_MB.`,
    pointer,
  );
}

/** Before the folds are drawn. */
export function checkFoldMemory(
  rows: number,
  givenFolds: number | undefined,
  cv: ResolvedTuning['cv'],
  available: number,
): void {
  const folds = Math.min(givenFolds ?? cv.folds * cv.repeats, MAX_FOLDS);
  demandMemory(foldBytes(rows, folds), available, 'These folds', 'Ask for fewer folds', '/cv');
}

export function checkMemory({ spaces, shape }: Draft, available: number): void {
  const shared = problemBytes(shape);
  demandMemory(shared, available, 'This table', 'Use fewer rows or features', '/features');
  spaces.forEach((space, index) => {
    for (const candidate of corners(space)) {
      const bytes = candidateBytes(candidate, shape);
      const pointer = `/models/${index}`;
      if (!bytes.isAddressable) {
        throw new InputError(
          `${space.algorithm} on this table needs more than the 4 GiB that one fit can address. Use fewer rows or features, or binned splits.`,
          pointer,
        );
      }
      const wayOut = 'Ask for fewer or smaller trees (n_estimators, min_samples_leaf, max_depth)';
      demandMemory(
        shared + bytesWithModel(bytes),
        available,
        `A ${space.algorithm} model here`,
        wayOut,
        pointer,
      );
    }
  });
}
