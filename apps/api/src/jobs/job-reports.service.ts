import { ConflictException, Injectable } from '@nestjs/common';
import type { Comparison, ValidationCurve, ValidationCurveQuery } from '#contracts/job-reports.js';
import { type Estimate, isOpen } from '#contracts/jobs.js';
import type { ModelSummary } from '#contracts/models.js';
import type { PruningPath } from '#contracts/reports.js';
import { trialsAlong } from '#engine/tune/run/comparisons.js';
import { lackingBaselines } from '#engine/tune/run/report-tasks.js';
import { foldMean, type Ranked, ranking } from '#engine/tune/run/trial-record.js';
import { Database } from '#platform/database/database.js';
import { Pool } from '#platform/database/pool.js';
import { Standing } from '#platform/jobs/standing.js';
import { findModel } from '#platform/models/model-store.js';
import type { ResourceKey } from '../access/workspace.js';
import { notFound } from '../http/not-found.js';
import { presentModel } from '../models/present-model.js';
import { Demands, type Look, type Patience } from './demands.js';
import type { JobRow } from './job-rows.js';
import { recordOf } from './jobs.service.js';
import { presentComparison } from './present-comparison.js';
import { metricOf } from './present-job.js';

/** Each answers undefined while workers are still making it. */
@Injectable()
export class JobReportsService {
  constructor(
    private readonly database: Database,
    private readonly pool: Pool,
    private readonly demands: Demands,
  ) {}

  comparison(key: ResourceKey, patience: Patience): Promise<Comparison | undefined> {
    return this.demands.obtain(key, patience, async (job): Promise<Look<Comparison>> => {
      return {
        made: presentComparison(job, await this.ranking(job)),
        demand: lackingBaselines(job.plan.shape, job.state).length > 0 ? { kind: 'baselines' } : undefined,
      };
    });
  }

  validationCurve(
    key: ResourceKey,
    { param, algorithm }: ValidationCurveQuery,
    patience: Patience,
  ): Promise<ValidationCurve | undefined> {
    return this.demands.obtain(key, patience, async (job): Promise<Look<ValidationCurve>> => {
      const trials = await this.ranking(job);
      if (trials.length === 0) return noTrial(job);
      const curve = trialsAlong(trials, param, algorithm);
      const points = curve.points.map(({ value, trial: { record, cvScore, cvStd } }) => ({
        value,
        trialId: String(record.number),
        trainScore: foldMean(record, 'trainScore') ?? null,
        cvScore,
        cvStd,
      }));
      const lacking = curve.points
        .map(({ trial }) => trial.record)
        .filter(({ folds }) => folds[0]?.trainScore === undefined);
      return {
        made: { ...metricOf(job), param, ...curve, points },
        demand:
          lacking.length > 0
            ? { kind: 'train-scores', trials: lacking.map(({ number }) => number) }
            : undefined,
      };
    });
  }

  pruningPath(key: ResourceKey, patience: Patience): Promise<PruningPath | undefined> {
    return this.demands.obtain(key, patience, async (job): Promise<Look<PruningPath>> => {
      const row = await this.database.job.findUnique({
        where: { id: job.id },
        select: { pruningPath: true },
      });
      if (row?.pruningPath) return { made: row.pruningPath as PruningPath };
      if (isOpen(job.status)) return {};
      if ((await this.ranking(job)).some(({ record }) => record.candidate.algorithm === 'tree'))
        return { demand: { kind: 'pruning-path' } };
      throw new ConflictException(
        'A pruning path needs a trial of the algorithm tree, and this job has none. See its comparison.',
      );
    });
  }

  estimate(key: ResourceKey, patience: Patience): Promise<Estimate | undefined> {
    return this.demands.obtain(key, patience, (job): Look<Estimate> => {
      const { estimate, choice } = job.state;
      if (estimate === null)
        throw new ConflictException('The metric is undefined on too many rows for an estimate.');
      if (estimate) return { made: estimate };
      return choice ? { demand: { kind: 'estimate' } } : noTrial(job);
    });
  }

  /** The id of the CSV's blob. */
  predictions(key: ResourceKey, patience: Patience): Promise<string | undefined> {
    return this.demands.obtain(key, patience, (job): Look<string> => {
      if (job.predictionsBlobId) return { made: job.predictionsBlobId };
      return job.state.choice ? { demand: { kind: 'predictions' } } : noTrial(job);
    });
  }

  trialModel(key: ResourceKey, trialId: string, patience: Patience): Promise<ModelSummary | undefined> {
    return this.demands.obtain(
      key,
      patience,
      async ({ id: jobId, modelId: bestId, state }): Promise<Look<ModelSummary>> => {
        const where = { jobId_number: { jobId, number: Number(trialId) } };
        const row = /^\d{1,9}$/.test(trialId) && (await this.database.trial.findUnique({ where }));
        if (!row) throw notFound('trial', trialId);
        const { number, status, error, modelId } = recordOf(row);
        if (status === 'running') return {};
        if (status !== 'succeeded')
          throw new ConflictException(`The trial has no score, so it gets no model. ${error}`);
        const recipe = state.choice?.recipe;
        const isPlain =
          recipe?.parts.length === 1 && !recipe.averagesFolds && recipe.parts[0].trial === number;
        const ids = [modelId, isPlain ? bestId : null].filter((id) => typeof id === 'string');
        const model = (await Promise.all(ids.map((id) => findModel(this.pool, id)))).find(Boolean);
        return model ? { made: presentModel(model) } : { demand: { kind: 'model', trial: number } };
      },
    );
  }

  private async ranking(job: JobRow): Promise<Ranked[]> {
    const where = { jobId: job.id, standing: Standing.Ranked };
    const rows = await this.database.trial.findMany({
      where,
      orderBy: { number: 'asc' },
      select: { record: true },
    });
    return ranking(rows.map(recordOf), metricOf(job));
  }
}

function noTrial({ status }: JobRow): Look<never> {
  if (isOpen(status)) return {};
  throw new ConflictException(
    `The job ${status === 'failed' ? 'failed' : 'was cancelled'} before any trial succeeded, so it has no reports.`,
  );
}
