import { type Fold, makeFolds } from '../../metrics/folds.js';
import type { MetricSpec } from '../../metrics/metric.js';
import { checkTarget } from '../../metrics/registry.js';
import type { ClassLabel } from '../../model/model.js';
import type { Finding } from '../../table/finding.js';
import { gather } from '../../table/rows.js';
import type { Target } from '../../table/target.js';
import type { ResolvedTuning } from '../request/tuning.js';
import { positiveClassOf, readClasses } from './classes.js';
import type { Source } from './join-tables.js';
import { columnNamed, roleValues } from './role-values.js';
import { splitOffTest } from './test-rows.js';
import { usableRows } from './usable-rows.js';

/** As in scikit-learn's PredefinedSplit. */
const NEVER_TESTED = -1;

/** Some rows of the table. The arrays run along `rows`. */
export interface RowSet {
  readonly rows: Uint32Array;
  readonly target: Target;
  readonly groups?: Int32Array;
  readonly times?: Float64Array;
}

/** All of a problem but its features, so that a request is checked without reading them. */
export interface Frame {
  readonly classes: readonly ClassLabel[];
  readonly metric: MetricSpec;
  readonly search: RowSet;
  /** Indices into the search's rows. */
  readonly folds: readonly Fold[];
  readonly test: RowSet;
  /** The search's rows and the test rows. */
  everything(): RowSet;
  readonly findings: readonly Finding[];
}

export function frameProblem(source: Source, request: ResolvedTuning): Frame {
  const findings: Finding[] = [];
  const roles = roleValues(source.table, request);
  const { weights, exposure, groups, times } = roles;
  const usable = usableRows(source, roles, request, findings);
  const classes =
    request.task === 'classification'
      ? readClasses(columnNamed(source.table, request.target), roles.target, usable)
      : undefined;
  const values = classes?.indices ?? roles.target;
  const classCount = classes?.labels.length ?? 0;
  const rowSet = (rows: Uint32Array): RowSet => ({
    rows,
    target: {
      values: gather(values, rows),
      classCount,
      weights: weights && gather(weights, rows),
      exposure: exposure && gather(exposure, rows),
    },
    groups: groups && new Int32Array(rows).map((row) => groups[row]),
    times: times && gather(times, rows),
  });

  const split = splitOffTest(
    { target: { values, classCount }, groups, times },
    usable,
    source.ownRows,
    request,
    findings,
  );
  const [search, test] = [rowSet(split.train), rowSet(split.test)];
  const metric: MetricSpec = {
    name: request.metric,
    positiveClass: classes && positiveClassOf(classes.labels, request),
    threshold: request.threshold,
    ...request.metricParams,
  };
  checkTarget(metric, search.target.values);
  checkTarget(metric, test.target.values);
  const given =
    roles.givenFolds &&
    gather(roles.givenFolds, search.rows).map((fold) => (fold === NEVER_TESTED ? NaN : fold));
  if (given?.includes(NaN)) {
    const column = request.cv.foldColumn;
    const message = `Rows where "${column}" is missing or ${NEVER_TESTED} are learned from in every fold, and tested in none.`;
    findings.push({ code: 'rows_never_tested', column, message });
  }
  const folds = makeFolds(search, { ...request.cv, given, seed: request.seed });
  return {
    classes: classes?.labels ?? [],
    metric,
    search,
    folds,
    test,
    everything: () => rowSet(usable),
    findings,
  };
}
