import { Injectable } from '@nestjs/common';
import {
  FOLD_REPORTS,
  type FoldReport,
  isFromFolds,
  reportKey,
  type ReportOrder,
} from '#contracts/report-orders.js';
import { InputError } from '#engine/table/input-error.js';
import { bytesWithModel, candidateBytes } from '#engine/tune/memory.js';
import type { Recipe } from '#engine/tune/recipe.js';
import { baggedCandidate } from '#engine/tune/work/out-of-bag.js';
import { Pool } from '#platform/database/pool.js';
import { isPassing } from '#platform/jobs/passing-errors.js';
import { log } from '#platform/logging/log.js';
import { type LoadedModel, ModelCache } from '#platform/models/model-cache.js';
import { madeReports, saveReport } from '#platform/models/report-store.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import { Problems } from '../jobs/problems.js';
import { isRaised, type StopFlag } from '../jobs/stop-flag.js';
import { ThreadGate, type Ticket } from '../jobs/thread-gate.js';
import type * as FoldTasks from './fold-tasks.js';
import type * as ReportTasks from './report-tasks.js';

/** What a report holds beside its table and model. */
const WORKING_BYTES = 2 ** 27;

/** How the folds take their turns on the threads. */
type Turn = Pick<Ticket, 'priority' | 'isQuick'> & { readonly stop: StopFlag };

/** Makes and stores a model's reports, with its job or on first request. */
@Injectable()
export class ReportMaker {
  private readonly foldTasks: ThreadModule<typeof FoldTasks>;
  private readonly reportTasks: ThreadModule<typeof ReportTasks>;
  /** By model, so that a request waits for the refit that its job has begun. */
  private readonly refits = new Map<string, Promise<void>>();

  constructor(
    private readonly pool: Pool,
    private readonly models: ModelCache,
    private readonly problems: Problems,
    private readonly gate: ThreadGate,
    threads: Threads,
  ) {
    this.foldTasks = threads.module(new URL('./fold-tasks.js', import.meta.url));
    this.reportTasks = threads.module(new URL('./report-tasks.js', import.meta.url));
  }

  /** Stores the report, or why it cannot be made. After an outage the next request queues it again. */
  async makeOnRequest(modelId: string, order: ReportOrder, stop: StopFlag): Promise<void> {
    try {
      if (isFromFolds(order)) return await this.makeFromFolds(modelId, FOLD_REPORTS, { stop, isQuick: true });
      const model = await this.models.load(modelId);
      if (model)
        await saveReport(this.pool, modelId, reportKey(order), { json: await this.make(model, order) });
    } catch (err) {
      if (isPassing(err) || isRaised(stop)) return;
      const isRefusal = err instanceof InputError;
      if (!isRefusal) log.error({ err, modelId, report: order.kind }, 'A report failed');
      const error = isRefusal ? err.message : "The report could not be made. The worker's log has the cause.";
      await saveReport(this.pool, modelId, reportKey(order), {
        status: isRefusal ? 'refused' : 'failed',
        error,
      });
    }
  }

  /** Refits the folds once for all of the kinds that apply and are not stored yet. Once stopped, it stores no more. */
  async makeFromFolds(modelId: string, kinds: readonly FoldReport[], turn: Turn): Promise<void> {
    const earlier = this.refits.get(modelId)?.catch(() => undefined) ?? Promise.resolve();
    const refit = earlier.then(() => this.refit(modelId, kinds, turn));
    this.refits.set(modelId, refit);
    await refit.finally(() => this.refits.get(modelId) === refit && this.refits.delete(modelId));
  }

  private async refit(modelId: string, asked: readonly FoldReport[], turn: Turn): Promise<void> {
    const { stop } = turn;
    const [model, made] = await Promise.all([
      this.models.load(modelId),
      madeReports(this.pool, modelId, asked),
    ]);
    const kinds = asked.filter(
      (kind) => !made.includes(kind) && (kind !== 'interval' || model?.row.summary.intervals === 'conformal'),
    );
    if (!model || kinds.length === 0) return;
    const { jobId, recipe } = originOf(model);
    const [{ plan }, problem] = await Promise.all([this.problems.source(jobId), this.problems.load(jobId)]);
    const fits = recipe.parts.reduce(
      (sum, { candidate }) => sum + bytesWithModel(candidateBytes(candidate, plan.shape)),
      0,
    );
    const ticket = { ...turn, jobId, bytes: WORKING_BYTES + (recipe.averagesFolds ? 0 : fits) };
    const run = <Result>(task: () => Promise<Result>): Promise<Result | undefined> =>
      this.gate.admit({ ...ticket }, async () => (isRaised(stop) ? undefined : task()));
    const work = { model, problem, recipe, kinds, stop };
    const shape = { task: model.row.summary.task, hasExposure: plan.shape.hasExposure };
    const [outOfBag, ...measured] = await Promise.all([
      kinds.includes('curves') && baggedCandidate(recipe, shape)
        ? run(() => this.foldTasks.run('scoreOutOfBag', work))
        : undefined,
      ...Array.from({ length: plan.shape.folds }, (_, fold) =>
        run(() => this.foldTasks.run('studyFold', { ...work, fold })),
      ),
    ]);
    const studies = measured.filter((study) => study !== undefined);
    await Promise.all(
      kinds.map(async (kind) => {
        const json = await run(() => this.foldTasks.run('sumStudies', { ...work, kind, studies, outOfBag }));
        if (json !== undefined) await saveReport(this.pool, modelId, kind, { json });
      }),
    );
  }

  private async make(model: LoadedModel, order: ReportOrder): Promise<string> {
    const ticket = { jobId: model.id, bytes: WORKING_BYTES, isQuick: true };
    if (order.datasetId !== undefined)
      return this.gate.admit(ticket, () => this.reportTasks.run('reportOnDataset', { model, order }));
    const path = order.kind === 'pruning-path' ? await this.pathOfJob(model) : undefined;
    if (path) return path;
    const problem = await this.problems.load(originOf(model).jobId);
    return this.gate.admit(ticket, () => this.reportTasks.run('reportOnProblem', { model, order, problem }));
  }

  /** A tree that won its job is the job's best tree, whose path may be known already. */
  private async pathOfJob({ id, row }: LoadedModel): Promise<string | undefined> {
    const { rows } = await this.pool.query<{ path: string | null }>(
      'SELECT "pruningPath"::text AS path FROM jobs WHERE id = $1 AND "modelId" = $2',
      [row.jobId, id],
    );
    return rows.at(0)?.path ?? undefined;
  }
}

function originOf({ row: { jobId, summary } }: LoadedModel): { jobId: string; recipe: Recipe } {
  if (jobId === null || !summary.recipe) throw new InputError('An uploaded model has no training rows.');
  return { jobId, recipe: summary.recipe };
}
