import type { TrainingData } from '../../learn/learner.js';
import type { Finding } from '../../table/finding.js';
import { InputError } from '../../table/input-error.js';
import type { ColumnProfile } from '../../table/profile.js';
import type { Table } from '../../table/table.js';
import { type Frame, frameProblem } from '../prepare/frame.js';
import { checkTestColumns, joinTables } from '../prepare/join-tables.js';
import { rareClassFindings } from '../prepare/rare-classes.js';
import type { SearchShape } from '../search/strategy.js';
import { checkFoldMemory, checkMemory, countTrials } from './check-size.js';
import { asModelRequest, checkSpace } from './check-spaces.js';
import { chooseMetric, chooseTask } from './objective.js';
import { resolveCv, resolveMaxNodes, resolveSearch, resolveTest } from './options.js';
import type { Plan } from './plan.js';
import { checkColumnNames, chooseFeatures, usedColumns } from './roles.js';
import { readSpace } from './spaces.js';
import { REPORT_NAMES, type ResolvedTuning, type Tuning } from './tuning.js';

export interface Described {
  readonly columns: readonly ColumnProfile[];
  /** It need hold only the request's `roleColumns`. */
  readonly table: Table;
}

export interface PlanningInput extends Described {
  readonly test?: Described;
  /** What one worker may use. */
  readonly memoryBytes: number;
}

/** Fills in a request's defaults, and throws an InputError for all that can be refused before a fit. */
export function planJob(tuning: Tuning, { columns, table, test, memoryBytes }: PlanningInput): Plan {
  const findings: Finding[] = [];
  checkColumnNames(tuning, columns);
  const byName = new Map(columns.map((column) => [column.name, column]));
  const profiles = (names: readonly string[]): ColumnProfile[] =>
    names.flatMap((name) => byName.get(name) ?? []);
  const search = resolveSearch(tuning);
  const spaces = (tuning.models ?? []).map((model, index) =>
    readSpace(model, index, search.strategy, findings),
  );
  const task = chooseTask(tuning, profiles([tuning.target])[0], table.rowCount, findings);
  const draft: ResolvedTuning = {
    ...tuning,
    task,
    ...chooseMetric(tuning, task, findings),
    features: chooseFeatures(tuning, columns, findings),
    exclude: undefined,
    cv: resolveCv(tuning),
    test: resolveTest(tuning),
    search,
    reports: [...new Set(tuning.reports ?? REPORT_NAMES)],
    seed: tuning.seed ?? 0,
  };
  if (test) checkTestColumns(profiles(usedColumns(draft, 'test')), test.columns);
  checkFoldMemory(table.rowCount, byName.get(draft.cv.foldColumn ?? '')?.distinct, draft.cv, memoryBytes);

  const frame = frameProblem(joinTables(table, test?.table), draft);
  const features = profiles(draft.features);
  const shape = shapeOf(frame, draft, features);
  const data = withoutValues(frame, features);
  spaces.forEach((space, index) => checkSpace(space, index, data, shape));
  const request = completed(draft, frame);
  // `auto` chooses what a model leaves open, so nothing there is a default.
  if (tuning.models)
    request.models = spaces.map((space) =>
      asModelRequest(space, search.strategy === 'auto' ? undefined : shape),
    );
  const trials = countTrials({ request, spaces, shape }, findings);
  checkMemory({ request, spaces, shape }, memoryBytes);
  findings.push(...frame.findings, ...rareClassFindings(frame, request));
  const distinctFindings = new Map(findings.map((finding) => [finding.message, finding]));
  return { request, spaces, shape, trials, findings: [...distinctFindings.values()] };
}

/** With the defaults that only the rows can tell. */
function completed(draft: ResolvedTuning, { classes, metric, folds, search }: Frame): ResolvedTuning {
  const positiveClass = metric.positiveClass === undefined ? undefined : classes[metric.positiveClass];
  if (folds.some(({ train }) => train.length === 0)) {
    throw new InputError('One fold has no rows to learn from. Ask for fewer folds.', '/cv');
  }
  const cv = draft.cv.foldColumn === undefined ? draft.cv : { ...draft.cv, folds: Math.max(folds.length, 2) };
  const maxNodes = resolveMaxNodes(draft, search.rows.length, classes.length);
  return { ...draft, positiveClass, cv, search: { ...draft.search, maxNodes } };
}

function shapeOf(
  { search, folds, metric }: Frame,
  request: ResolvedTuning,
  features: ColumnProfile[],
): SearchShape {
  const { values, classCount, exposure } = search.target;
  let targetMin = Infinity;
  for (let row = 0; row < values.length; row++) targetMin = Math.min(targetMin, values[row]);
  return {
    task: request.task,
    hasExposure: exposure !== undefined,
    hasTimes: search.times !== undefined,
    rows: values.length,
    classCount,
    folds: folds.length,
    trainRows: folds.reduce((sum, { train }) => sum + train.length, 0) / folds.length,
    metric,
    targetMin,
    columns: features.map(({ type, distinct }) => ({ type, distinct })),
  };
}

/** Enough for a learner to check its settings. */
function withoutValues({ search, classes }: Frame, features: readonly ColumnProfile[]): TrainingData {
  const columns = features.map(({ type, distinct }) => ({
    values: new Float64Array(0),
    levelCount: type === 'category' || type === 'text' ? distinct : 0,
  }));
  return {
    features: { rowCount: search.rows.length, columns },
    target: search.target,
    featureNames: features.map(({ name }) => name),
    classNames: classes.map(String),
  };
}
