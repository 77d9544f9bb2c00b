import { spell } from '#engine/explain/cells.js';
import type { Cell } from '#engine/explain/schemas/common.js';
import type { Evaluation } from '#engine/explain/schemas/evaluation.js';
import type { PartialDependence } from '#engine/explain/schemas/reports.js';
import type { Splits } from '#engine/explain/schemas/tree.js';
import { type CsvCell, csvLine } from '#ingest/write-csv.js';

/** A column for each field that any row has. Lists and objects become JSON. */
export function toCsv(objects: readonly object[]): string {
  const rows = objects as Record<string, unknown>[];
  const names = [
    ...new Set(rows.flatMap((row) => Object.keys(row).filter((name) => row[name] !== undefined))),
  ];
  const cellOf = (value: unknown): CsvCell =>
    typeof value === 'object' && value ? JSON.stringify(value) : (value as CsvCell);
  return csvLine(names) + rows.map((row) => csvLine(names.map((name) => cellOf(row[name])))).join('');
}

export function evaluationTables(report: Evaluation): Record<string, object[]> {
  const metrics = Object.entries(report.metrics).map(([metric, score]) => ({ metric, score }));
  if (report.task === 'regression') return { metrics, residuals: report.residuals, deciles: report.deciles };
  const { classes, perClass, curves } = report;
  const pointsOf = (curve: 'roc' | 'precisionRecall' | 'calibration'): object[] =>
    curves.flatMap((ofClass) => ofClass[curve].map((point) => ({ class: ofClass.class, ...point })));
  const confusion = report.confusion.flatMap((counts, actual) =>
    counts.map((count, predicted) => ({ actual: classes[actual], predicted: classes[predicted], count })),
  );
  return {
    metrics,
    confusion,
    perClass,
    roc: pointsOf('roc'),
    precisionRecall: pointsOf('precisionRecall'),
    calibration: pointsOf('calibration'),
  };
}

export function dependenceRows({
  features,
  grid,
  secondGrid,
  average,
  individual = [],
}: PartialDependence): object[] {
  const shown = (cell: Cell, axis: number): Cell =>
    features[axis].type === 'datetime' ? spell('datetime', Number(cell)) : cell;
  return grid.flatMap((cell, x): object[] => {
    const value = shown(cell, 0);
    if (secondGrid)
      return secondGrid.map((second, y) => ({
        value,
        secondValue: shown(second, 1),
        average: (average[x] as number[])[y],
      }));
    return [
      {
        value,
        average: average[x],
        ...Object.fromEntries(individual.map((curve, row) => [`individual${row + 1}`, curve[x]])),
      },
    ];
  });
}

export function splitRows({ items }: Splits): object[] {
  return items.map(({ left, right, ...question }) => ({
    ...question,
    ...{ leftSamples: left.samples, leftValue: left.value, leftImpurity: left.impurity },
    ...{ rightSamples: right.samples, rightValue: right.value, rightImpurity: right.impurity },
  }));
}
