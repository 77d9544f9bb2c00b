import { MODEL_REPORT_NAMES, type ModelReportName, type ModelSummary } from '#contracts/models.js';
import type { ModelRow } from '#platform/models/model-store.js';

export function applicableReports({ summary }: ModelRow): ModelReportName[] {
  const { members, treeCount, recipe } = summary;
  const applies: Partial<Record<ModelReportName, boolean>> = {
    curves: members.some(({ algorithm, rounds }) => rounds > 0 && algorithm !== 'tree'),
    'pruning-path': recipe !== undefined && members.length === 1 && members[0].algorithm === 'tree',
    trees: treeCount > 0,
  };
  return MODEL_REPORT_NAMES.filter((name) => applies[name] ?? true);
}

export function presentModel(row: ModelRow): ModelSummary {
  const { id, name, jobId, datasetId } = row;
  const {
    trialId = null,
    cvScore = null,
    algorithm,
    params,
    metric,
    bytes,
    task,
    target,
    treeCount,
    nodeCount,
  } = row.summary;
  return {
    ...{ id, name, createdAt: row.createdAt.toISOString(), jobId, trialId, datasetId },
    ...{ algorithm, params, metric: metric.name, cvScore, task, target, treeCount, nodeCount, bytes },
    reports: applicableReports(row),
  };
}
