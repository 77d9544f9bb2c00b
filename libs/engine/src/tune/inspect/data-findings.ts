import type { Input } from '../../model/model.js';
import type { FeatureColumn } from '../../table/features.js';
import type { Finding } from '../../table/finding.js';
import type { Problem } from '../problem.js';
import { duplicateFindings } from './duplicates.js';
import { balancedSample, explainedShare } from './neighbours.js';

const SAMPLE = { cells: 200_000, fewestRows: 100, mostRows: 4000 };
const FEWEST_ROWS_TO_JUDGE = 30;
const LEAK_SHARE = 0.98;
const GROUP = { share: 0.7, fewest: 20, fewestIfNamed: 8, leastRowsEach: 1.5 };
const MOST_OF_A_KIND = 5;

const GROUP_WORDS =
  /\b(id|subject|patient|participant|user|customer|client|account|session|device|household)$/;
const TIME_WORDS = /^(year|date|time|timestamp|period|week)$/;

interface Inspected {
  readonly input: Input;
  readonly column: FeatureColumn;
  /** The name in lower-case words. */
  readonly words: string;
  readonly explained: number;
}

function leak({ input, explained }: Inspected): Finding | undefined {
  if (explained < LEAK_SHARE) return undefined;
  const message =
    `"${input.name}" alone all but gives the target away. If it is not known at the time of ` +
    'prediction, it is a leak: add it to exclude.';
  return { code: 'target_leak', column: input.name, message };
}

function group({ input, column, words, explained }: Inspected): Finding | undefined {
  const isNamed = GROUP_WORDS.test(words);
  if (!isNamed && (column.levelCount < GROUP.fewest || explained < GROUP.share)) return undefined;
  const count = column.levelCount || new Set(column.values).size;
  if (count < GROUP.fewestIfNamed || count * GROUP.leastRowsEach > column.values.length) return undefined;
  const message =
    `"${input.name}" looks like a group: its ${count} values each recur, in different folds. If the ` +
    'model will meet new ones, the scores are too good; name it as cv.groupColumn.';
  return { code: 'possible_group_column', column: input.name, message };
}

function time({ input, words }: Inspected): Finding | undefined {
  if (input.type !== 'datetime' && !(input.type === 'number' && TIME_WORDS.test(words))) return undefined;
  const message =
    `"${input.name}" looks like a time, and the folds mix earlier and later rows. If the model will ` +
    'predict the future, the scores are too good; name it as cv.timeColumn.';
  return { code: 'possible_time_column', column: input.name, message };
}

/** What in the table may make its cross-validated scores better than the truth. */
export function dataFindings(problem: Problem): Finding[] {
  const { blank, inputs, data, seed } = problem;
  const rows = Math.min(SAMPLE.mostRows, Math.max(SAMPLE.fewestRows, SAMPLE.cells / inputs.columns.length));
  const sample = balancedSample(data.target, rows, seed);
  const inspected = blank.inputs.flatMap((input, index): Inspected[] => {
    if (index === blank.exposure) return [];
    const column = inputs.columns[index];
    const words = input.name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[\W_]+/g, ' ')
      .trim()
      .toLowerCase();
    const explained = sample.length < FEWEST_ROWS_TO_JUDGE ? 0 : explainedShare(column, data.target, sample);
    return [{ input, column, words, explained }];
  });
  const checks = problem.groups || problem.times ? [leak] : [leak, group, time];
  return [
    ...checks.flatMap((check) => inspected.flatMap((one) => check(one) ?? []).slice(0, MOST_OF_A_KIND)),
    ...duplicateFindings(problem, sample),
  ];
}
