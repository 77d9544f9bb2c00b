import { ConflictException, Injectable, NotFoundException } from '@nestjs/common';
import type { ModelReportName } from '#contracts/models.js';
import type { ReportOrder } from '#contracts/report-orders.js';
import type { DependenceQuery, TreeQuery } from '#contracts/reports.js';
import { InputError } from '#engine/table/input-error.js';
import type { ModelRow } from '#platform/models/model-store.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import type { ResourceKey } from '../access/workspace.js';
import { ModelReports } from './model-reports.js';
import { ModelsService } from './models.service.js';
import { applicableReports } from './present-model.js';
import type * as Tasks from './report-tasks.js';

export type ModelOrder = ReportOrder & { kind: ModelReportName };

/** Each answers with JSON text, or undefined while the report is being made. */
@Injectable()
export class ReportsService {
  private readonly tasks: ThreadModule<typeof Tasks>;

  constructor(
    private readonly models: ModelsService,
    private readonly reports: ModelReports,
    threads: Threads,
  ) {
    this.tasks = threads.module(new URL('./report-tasks.js', import.meta.url));
  }

  async report(key: ResourceKey, order: ModelOrder): Promise<string | undefined> {
    return this.reports.obtain(await this.rowWith(key, order.kind, order.datasetId), order);
  }

  async dependence(key: ResourceKey, query: DependenceQuery): Promise<string | undefined> {
    const { feature: columns, datasetId, individual } = query;
    if (individual && columns.length > 1)
      throw new InputError("Single rows' curves are for one column, not a pair.", '/individual');
    const at =
      query.at &&
      (await this.tasks.run('readGrid', {
        model: await this.models.load(key),
        column: columns[0],
        at: query.at,
      }));
    return this.report(key, {
      kind: 'partial-dependence',
      datasetId,
      columns,
      at,
      individual,
      class: query.class,
    });
  }

  /** A tree needs no rows, so it is read here and not stored. */
  async tree(key: ResourceKey, tree: number, query: TreeQuery): Promise<string> {
    await this.rowWithTree(key, tree);
    return this.tasks.run('writeTree', { model: await this.models.load(key), tree, ...query });
  }

  async splits(key: ResourceKey, tree: number, node: number, feature?: string): Promise<string | undefined> {
    return this.reports.obtain(await this.rowWithTree(key, tree), { kind: 'splits', tree, node, feature });
  }

  private async rowWith(key: ResourceKey, name: ModelReportName, datasetId?: string): Promise<ModelRow> {
    const row = await this.models.row(key);
    if (datasetId !== undefined) await this.reports.checkDataset(row, datasetId);
    const names = applicableReports(row);
    if (names.includes(name)) return row;
    throw new ConflictException(
      `The report "${name}" does not apply to this ${row.summary.algorithm} model. These do: ${names.join(', ')}.`,
    );
  }

  private async rowWithTree(key: ResourceKey, tree: number): Promise<ModelRow> {
    const row = await this.rowWith(key, 'trees');
    if (tree < row.summary.treeCount) return row;
    throw new NotFoundException(
      `There is no tree ${tree}. This model has ${row.summary.treeCount}, counted from 0.`,
    );
  }
}
