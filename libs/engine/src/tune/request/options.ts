import { InputError } from '../../table/input-error.js';
import { MAX_FOLDS } from './limits.js';
import type { ResolvedTuning, Tuning } from './tuning.js';

const DEFAULT_FOLDS = 5;
const AUTO_SECONDS = 60;
/** On a small table, a larger model takes longer to make and to move, and hardly scores better. */
const AUTO_NODES = { perRow: 250, perClass: 10_000, least: 100_000, most: 3_000_000 };
const DEFAULT_DRAWS = 50;

export function resolveCv({ cv = {} }: Tuning): ResolvedTuning['cv'] {
  const { folds = DEFAULT_FOLDS, repeats = 1 } = cv;
  const steering = (['groupColumn', 'timeColumn', 'foldColumn'] as const).filter(
    (field) => cv[field] !== undefined,
  );
  if (steering.length > 1) {
    throw new InputError(`Give only one of ${steering.join(' and ')}.`, `/cv/${steering[1]}`);
  }
  if (cv.gap !== undefined && cv.timeColumn === undefined) {
    throw new InputError('A gap needs a timeColumn. Name one, or leave the gap out.', '/cv/gap');
  }
  if (repeats > 1 && (cv.timeColumn ?? cv.foldColumn) !== undefined) {
    throw new InputError(`Folds by ${steering[0]} are the same each time. Leave repeats out.`, '/cv/repeats');
  }
  if (folds * repeats > MAX_FOLDS) {
    throw new InputError(
      `folds times repeats is ${folds * repeats}, and at most ${MAX_FOLDS}.`,
      '/cv/repeats',
    );
  }
  return { ...cv, folds, repeats };
}

export function resolveTest({ test }: Tuning): ResolvedTuning['test'] {
  if (test && (test.fraction === undefined) === (test.datasetId === undefined)) {
    throw new InputError('test takes either a fraction or a datasetId.', '/test');
  }
  return test && { ...test, refit: test.refit ?? false };
}

export function resolveSearch({ search = {}, models }: Tuning): ResolvedTuning['search'] {
  const { strategy = models ? 'grid' : 'auto', select = 'best' } = search;
  const { ensemble = strategy === 'auto' && select === 'best' } = search;
  if (strategy === 'grid' && !models) {
    throw new InputError('A grid needs models to try. List them, or use the strategy auto.', '/models');
  }
  if (ensemble && select === 'simplest') {
    throw new InputError('"simplest" selects one plain model. Turn ensemble off.', '/search/select');
  }
  const resolved = { ...search, strategy, select, ensemble };
  if ((search.timeLimitSeconds ?? search.maxTrials) !== undefined) return resolved;
  if (strategy === 'auto') return { ...resolved, timeLimitSeconds: AUTO_SECONDS };
  return strategy === 'random' || strategy === 'bayes' ? { ...resolved, maxTrials: DEFAULT_DRAWS } : resolved;
}

export function resolveMaxNodes(
  { search, models }: ResolvedTuning,
  rows: number,
  classCount: number,
): number | undefined {
  if (search.maxNodes !== undefined || search.strategy !== 'auto') return search.maxNodes;
  const { perRow, perClass, least, most } = AUTO_NODES;
  // Models that the user names may be as large as the user means them to be.
  return models ? most : Math.min(most, Math.max(least, perRow * rows, perClass * classCount));
}
