import type { Finding } from '../../table/finding.js';
import type { ResolvedTuning } from '../request/tuning.js';
import type { Frame } from './frame.js';

const MOST_LISTED = 10;

/** Names the classes that have too few rows to be tested in every fold. */
export function rareClassFindings({ classes, search }: Frame, { target, cv }: ResolvedTuning): Finding[] {
  if (classes.length === 0) return [];
  const counts = new Uint32Array(classes.length);
  const { values } = search.target;
  for (let row = 0; row < values.length; row++) counts[values[row]]++;
  const rare = classes.flatMap((label, index) =>
    counts[index] < cv.folds ? [`"${label}" (${counts[index]})`] : [],
  );
  if (rare.length === 0) return [];
  const listed =
    rare.slice(0, MOST_LISTED).join(', ') +
    (rare.length > MOST_LISTED ? ` and ${rare.length - MOST_LISTED} more` : '');
  const message = `Too rare to be tested in all ${cv.folds} folds: ${listed}. A rare class stays in the model, but its scores say little.`;
  return [{ code: 'rare_class', column: target, message }];
}
