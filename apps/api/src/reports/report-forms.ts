import Papa from 'papaparse';
import type { Chart } from '#charts/chart.js';
import { comparisonChart } from '#charts/comparison.js';
import { pruningPathChart } from '#charts/pruning-path.js';
import { renderSvg } from '#charts/svg.js';
import { validationCurveChart } from '#charts/validation-curve.js';
import type { Comparison, ValidationCurve } from '#contracts/job-reports.js';
import type { PruningPath } from '#contracts/reports.js';

export interface Bodies {
  comparison: Comparison;
  'validation-curve': ValidationCurve;
  'pruning-path': PruningPath;
}

interface Forms<Body> {
  chart: (body: Body) => Chart | Chart[];
  rows: (body: Body) => object[];
}

const FORMS: { [Kind in keyof Bodies]: Forms<Bodies[Kind]> } = {
  comparison: { chart: comparisonChart, rows: ({ items }) => items },
  'validation-curve': { chart: validationCurveChart, rows: ({ points }) => points },
  'pruning-path': { chart: pruningPathChart, rows: ({ steps }) => steps },
};

const asCell = (value: unknown): unknown =>
  typeof value === 'object' && value ? JSON.stringify(value) : value;

/** Call it on a thread. */
export function render({
  kind,
  body,
  format,
}: {
  kind: keyof Bodies;
  body: unknown;
  format: 'csv' | 'svg';
}): string {
  const { chart, rows } = FORMS[kind] as Forms<unknown>;
  if (format === 'svg') return renderSvg(chart(body));
  const cells = rows(body).map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [name, asCell(value)])),
  );
  return `${Papa.unparse(cells, { escapeFormulae: true })}\r\n`;
}
