import { createMetric } from '../../metrics/registry.js';
import { bindInputs, columnsFor, describeInput } from '../../model/inputs.js';
import type { FeatureTable } from '../../table/features.js';
import type { Table } from '../../table/table.js';
import type { Target } from '../../table/target.js';
import type { Problem } from '../problem.js';
import type { ResolvedTuning } from '../request/tuning.js';
import { dateParts, type NamedFeature } from './date-parts.js';
import { type Frame, frameProblem, type RowSet } from './frame.js';
import type { Source } from './join-tables.js';

/** `search` leaves the test rows out. `refit` learns from them too, and has no folds. */
export type Scope = 'search' | 'refit';

export interface Prepared {
  readonly problem: Problem;
  /** Apart from the problem, so that no search can see it. */
  readonly test?: { readonly inputs: FeatureTable; readonly target: Target };
}

export function prepare(source: Source, request: ResolvedTuning, scope: Scope = 'search'): Prepared {
  const frame = frameProblem(source, request);
  const { table } = source;
  if (scope === 'refit')
    return { problem: buildProblem(table, request, { ...frame, folds: [] }, frame.everything()) };
  const problem = buildProblem(table, request, frame, frame.search);
  const { rows, target } = frame.test;
  return { problem, test: request.test && { inputs: bindInputs(problem.blank.inputs, table, rows), target } };
}

function buildProblem(table: Table, request: ResolvedTuning, frame: Frame, rowSet: RowSet): Problem {
  const { rows, target, groups, times } = rowSet;
  const { exposureColumn } = request;
  const names = [...new Set(request.features.concat(exposureColumn ?? []))];
  const inputs = columnsFor(
    names.map((name) => ({ name })),
    table,
  ).map((column) => describeInput(column, rows));
  // With every row in use, number columns are the table's own, and cost nothing.
  const bound = bindInputs(inputs, table, rows.length < table.rowCount ? rows : undefined);
  const plain = request.features.map((name, input): NamedFeature => ({
    name,
    feature: { kind: 'input', input },
    column: bound.columns[input],
  }));
  const parts = plain.flatMap((_, index) =>
    inputs[index].type === 'datetime' ? dateParts(plain, index) : [],
  );
  const features = [...plain, ...parts];
  return {
    data: {
      features: { rowCount: rows.length, columns: features.map(({ column }) => column) },
      target,
      featureNames: features.map(({ name }) => name),
      classNames: frame.classes.map(String),
    },
    blank: {
      task: request.task,
      target: request.target,
      classes: frame.classes,
      positiveClass: frame.metric.positiveClass,
      threshold: request.threshold,
      inputs,
      exposure: exposureColumn === undefined ? undefined : names.indexOf(exposureColumn),
      features: features.map(({ feature }) => feature),
    },
    inputs: bound,
    metric: createMetric(frame.metric),
    folds: frame.folds,
    seed: request.seed,
    sourceRows: rows,
    groups,
    times,
  };
}
