import type { ReportOrder } from '#contracts/report-orders.js';
import { contributionsReport } from '#engine/explain/reports/contributions.js';
import { HeldOut } from '#engine/explain/reports/held-out.js';
import { labelTable } from '#engine/explain/reports/labelled-table.js';
import { partialDependence } from '#engine/explain/reports/partial-dependence.js';
import type { Labelled } from '#engine/explain/reports/sample.js';
import { splitsReport } from '#engine/explain/trees/splits.js';
import { weighRows } from '#engine/learn/grow/training-rows.js';
import type { TrainingData } from '#engine/learn/learner.js';
import { nodeSplits } from '#engine/learn/node-splits.js';
import type { Params } from '#engine/learn/params.js';
import type { TreeParams } from '#engine/learn/tree-params.js';
import { absentColumns, bindInputs } from '#engine/model/inputs.js';
import type { Model } from '#engine/model/model.js';
import { InputError } from '#engine/table/input-error.js';
import { allRows } from '#engine/table/rows.js';
import type { Target } from '#engine/table/target.js';
import type { SharedProblem } from '#engine/tune/prepare/shared-problem.js';
import { problemShape, settingsOf } from '#engine/tune/settings.js';
import { pruningReport } from '#engine/tune/work/pruning-report.js';
import { loadTable } from '#platform/datasets/stored-table.js';
import { type LoadedModel, openModel } from '#platform/models/model-cache.js';
import { threadBlobs, threadPool } from '#platform/threads/thread-context.js';
import { openProblem } from '../jobs/open-problem.js';

interface Making {
  readonly model: LoadedModel;
  readonly order: ReportOrder;
}

type Rows = Pick<Labelled, 'inputs'> & Partial<Labelled>;

/** A report on the job's own rows, as JSON text. */
export function reportOnProblem({
  model,
  order,
  problem: shared,
}: Making & { problem: SharedProblem }): string {
  const { problem } = openProblem(shared);
  const opened = openModel(model);
  const rows = { inputs: problem.inputs, target: problem.data.target };
  const parts = model.row.summary.recipe?.parts ?? [];
  if (order.kind === 'pruning-path') return JSON.stringify(pruningReport(problem, parts[0].candidate.params));
  if (order.kind !== 'splits') return JSON.stringify(reportOnRows(model, opened, order, rows));
  const settings: Params = parts.length === 1 ? settingsOf(parts[0].candidate, problemShape(problem)) : {};
  const criterion = settings.criterion as string | undefined;
  const weighed = {
    ...rows,
    target: weighedTarget(problem.data, (settings as Partial<TreeParams>).class_weight),
  };
  return JSON.stringify(splitsReport(opened, weighed, { ...order, criterion, findSplits: nodeSplits }));
}

/** The target as the trees saw it: with class weights, and as a rate where there is exposure. */
function weighedTarget(data: TrainingData, classWeight: TreeParams['class_weight'] = null): Target {
  const rows = allRows(data.features.rowCount);
  const [targets, weights] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  weighRows(data, classWeight, rows, rows, { targets, weights });
  return { values: targets, weights, classCount: data.target.classCount };
}

/** A report on the order's dataset, as JSON text. */
export async function reportOnDataset({ model, order }: Making): Promise<string> {
  const opened = openModel(model);
  const { rows } = await threadPool.query<{
    blobId: string;
    columns: { name: string }[];
    request: { weightColumn?: string } | null;
  }>(
    'SELECT "tableBlobId" AS "blobId", columns, (SELECT request FROM jobs WHERE id = $2) FROM datasets WHERE id = $1',
    [order.datasetId, model.row.jobId],
  );
  if (rows.length === 0) throw new InputError('The dataset has been deleted.');
  const [{ blobId, columns, request }] = rows;
  const present = new Set<string | undefined>(columns.map(({ name }) => name));
  const names = opened.inputs.map(({ name }) => name);
  if (!names.every((name) => present.has(name)))
    throw absentColumns(names.filter((name) => !present.has(name)));
  const weightColumn = present.has(request?.weightColumn) ? request?.weightColumn : undefined;
  const wanted = [...names, opened.target, weightColumn].filter((name): name is string => present.has(name));
  const table = await loadTable(threadBlobs, blobId, [...new Set(wanted)]);
  const given = present.has(opened.target)
    ? labelTable(opened, table, weightColumn)
    : { inputs: bindInputs(opened.inputs, table) };
  return JSON.stringify(reportOnRows(model, opened, order, given));
}

function reportOnRows(
  { row }: LoadedModel,
  model: Model,
  order: ReportOrder,
  { inputs, target }: Rows,
): object {
  const { kind } = order;
  if (kind === 'contributions') return contributionsReport(model, inputs, order.class);
  if (kind === 'partial-dependence') return partialDependence(model, { inputs, target }, order);
  if (kind !== 'importance' && kind !== 'evaluation' && kind !== 'curves')
    throw new Error(`A ${kind} report needs its job.`);
  if (!target)
    throw new InputError(`This report needs the target "${model.target}", which the dataset lacks.`);
  const heldOut = new HeldOut(model, { inputs, target }, { spec: row.summary.metric }, 'dataset');
  return heldOut[kind]([heldOut.study([kind], { model, rows: allRows(inputs.rowCount), among: 1, seed: 0 })]);
}
