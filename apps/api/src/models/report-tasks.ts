import type { TreeQuery } from '#contracts/reports.js';
import { inputNamed } from '#engine/explain/reports/partial-dependence.js';
import { treeDot, treeText } from '#engine/explain/trees/text.js';
import { viewTree } from '#engine/explain/trees/view.js';
import { InputError } from '#engine/table/input-error.js';
import { problemShape, settingsOf } from '#engine/tune/settings.js';
import { readRows } from '#ingest/prediction/read-rows.js';
import { quoted } from '#ingest/wording.js';
import { type LoadedModel, openModel } from '#platform/models/model-cache.js';

/** A drawing has room for no more. */
const DRAWN_DEPTH = 12;

/** As text or dot if those are asked for, and otherwise as JSON. */
export function writeTree({
  model,
  tree,
  format,
  root,
  depth,
}: TreeQuery & { model: LoadedModel; tree: number }): string {
  const opened = openModel(model);
  const parts = model.row.summary.recipe?.parts ?? [];
  const criterion =
    parts.length === 1
      ? (settingsOf(parts[0].candidate, problemShape({ blank: opened })).criterion as string | undefined)
      : undefined;
  const view = viewTree(opened, {
    tree,
    root,
    criterion,
    depth: format === 'svg' ? Math.min(depth ?? Infinity, DRAWN_DEPTH) : depth,
  });
  if (format === 'text') return treeText(view);
  return format === 'dot' ? treeDot(view) : JSON.stringify(view);
}

/** Reads a grid's values as prediction would read them. */
export function readGrid({
  model,
  column,
  at,
}: {
  model: LoadedModel;
  column: string;
  at: readonly string[];
}): number[] {
  const { inputs, exposure } = openModel(model);
  const index = inputNamed(inputs, column);
  const { values } = readRows(
    at.map((cell) => Object.fromEntries([[column, cell]])),
    [inputs[index]],
  ).columns[0];
  const wrong = values.findIndex((value) => Number.isNaN(value) || (index === exposure && value <= 0));
  if (wrong >= 0)
    throw new InputError(`${quoted(at[wrong])} is not a value that ${quoted(column)} can take.`, '/at');
  return Array.from(values);
}
