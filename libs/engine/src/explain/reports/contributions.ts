import { selectRows } from '../../model/inputs.js';
import type { Model } from '../../model/model.js';
import type { FeatureTable } from '../../table/features.js';
import { cellOf, shownClass } from '../cells.js';
import { nodeCount } from '../outline.js';
import type { Contributions } from '../schemas/reports.js';
import { Explainer } from '../shap/explainer.js';
import { affordable, sampleRows } from './sample.js';

/** Rows × nodes. A few seconds. */
const BUDGET = 2e8;
const ROWS = { fewest: 30, most: 1000, drawn: 200 };
const COLUMNS_DRAWN = 30;

const mean = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** SHAP values on a sample of rows, summarised for each column. */
export function contributionsReport(model: Model, all: FeatureTable, className?: string): Contributions {
  const k = shownClass(model, className);
  const inputs = selectRows(
    all,
    sampleRows(all.rowCount, affordable(BUDGET, nodeCount(model), ROWS.fewest, ROWS.most)),
  );
  const explainer = new Explainer(model);
  const { baseValues, contributions } = explainer.explain(inputs, new Int32Array(inputs.rowCount).fill(k));
  const drawn = sampleRows(inputs.rowCount, ROWS.drawn);
  const features = model.inputs
    .map((_, index) => {
      const own = baseValues.map((_base, row) => contributions[row * model.inputs.length + index]);
      return { index, own, meanAbsolute: mean(own.map(Math.abs)) };
    })
    .sort((a, b) => b.meanAbsolute - a.meanAbsolute)
    .map(({ index, own, meanAbsolute }, rank) => {
      const input = model.inputs[index];
      const points = Array.from(rank < COLUMNS_DRAWN ? drawn : [], (row) => ({
        value: cellOf(input, inputs.columns[index].values[row]),
        contribution: own[row],
      }));
      return {
        name: input.name,
        type: input.type,
        meanAbsolute,
        mean: mean(own),
        min: Math.min(...own),
        max: Math.max(...own),
        points,
      };
    });
  const { scale, exact } = explainer;
  return {
    target: model.target,
    class: model.classes.at(k),
    scale,
    exact,
    baseValue: mean(baseValues),
    rows: inputs.rowCount,
    features,
  };
}
