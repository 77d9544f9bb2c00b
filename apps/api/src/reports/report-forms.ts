import type { Chart } from '#charts/chart.js';
import { comparisonChart } from '#charts/comparison.js';
import { contributionsChart } from '#charts/contributions.js';
import { curvesCharts } from '#charts/curves.js';
import { partialDependenceChart } from '#charts/dependence/partial-dependence.js';
import { evaluationCharts } from '#charts/evaluation/evaluation.js';
import { importanceCharts } from '#charts/importance.js';
import { pruningPathChart } from '#charts/pruning-path.js';
import { renderSvg } from '#charts/svg.js';
import { splitsChart } from '#charts/tree/splits.js';
import { treeChart } from '#charts/tree/tree.js';
import { validationCurveChart } from '#charts/validation-curve.js';
import type { Comparison, ValidationCurve } from '#contracts/job-reports.js';
import type { PruningPath } from '#contracts/reports.js';
import type { Evaluation } from '#engine/explain/schemas/evaluation.js';
import type {
  Contributions,
  Curves,
  Importance,
  PartialDependence,
} from '#engine/explain/schemas/reports.js';
import type { Splits, TreeView } from '#engine/explain/schemas/tree.js';
import { unknownName } from '#engine/table/input-error.js';
import { dependenceRows, evaluationTables, splitRows, toCsv } from './report-rows.js';

export interface Bodies {
  comparison: Comparison;
  'validation-curve': ValidationCurve;
  'pruning-path': PruningPath;
  importance: Importance;
  curves: Curves;
  evaluation: Evaluation;
  'partial-dependence': PartialDependence;
  contributions: Contributions;
  tree: TreeView;
  splits: Splits;
}

/** Which part of a report that has several. */
export interface Part {
  readonly chart?: string;
  readonly table?: string;
}

interface Forms<Body> {
  chart: (body: Body) => Chart | Chart[];
  rows: (body: Body) => object[];
}

function named<Item>(items: Record<string, Item>, kind: keyof Part, name: string): Item {
  if (!Object.hasOwn(items, name)) throw unknownName(kind, name, Object.keys(items), `/${kind}`);
  return items[name];
}

const formsOf = ({ chart, table = 'metrics' }: Part): { [Kind in keyof Bodies]: Forms<Bodies[Kind]> } => ({
  comparison: { chart: comparisonChart, rows: ({ items }) => items },
  'validation-curve': { chart: validationCurveChart, rows: ({ points }) => points },
  'pruning-path': { chart: pruningPathChart, rows: ({ steps }) => steps },
  importance: { chart: importanceCharts, rows: ({ features }) => features },
  curves: { chart: curvesCharts, rows: ({ rounds }) => rounds },
  evaluation: {
    chart: (body) =>
      chart === undefined
        ? Object.values(evaluationCharts(body))
        : named(evaluationCharts(body), 'chart', chart),
    rows: (body) => named(evaluationTables(body), 'table', table),
  },
  'partial-dependence': { chart: partialDependenceChart, rows: dependenceRows },
  contributions: {
    chart: contributionsChart,
    rows: ({ features }) => features.map((feature) => ({ ...feature, points: undefined })),
  },
  tree: { chart: treeChart, rows: ({ nodes }) => nodes },
  splits: { chart: splitsChart, rows: splitRows },
});

/** Call it on a thread. A body that is a string is JSON text. */
export function render({
  kind,
  body: given,
  format,
  ...part
}: Part & { kind: keyof Bodies; body: unknown; format: 'csv' | 'svg' }): string {
  const { chart, rows } = formsOf(part)[kind] as Forms<unknown>;
  const body: unknown = typeof given === 'string' ? JSON.parse(given) : given;
  return format === 'svg' ? renderSvg(chart(body)) : toCsv(rows(body));
}
