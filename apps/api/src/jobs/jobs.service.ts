import { ConflictException, Injectable } from '@nestjs/common';
import type { Page, PageQuery } from '#contracts/common.js';
import {
  isOpen,
  type Job,
  type JobListQuery,
  type JobPlanReply,
  type JobRequest,
  type JobStatus,
} from '#contracts/jobs.js';
import type { Trial } from '#contracts/trials.js';
import { tunedParams } from '#engine/tune/request/spaces.js';
import type { TrialRecord } from '#engine/tune/run/trial-record.js';
import { Database } from '#platform/database/database.js';
import { notify } from '#platform/database/notifications.js';
import { Coordinator } from '#platform/jobs/coordinator.js';
import { jobTopic, TASKS_DROPPED_TOPIC } from '#platform/jobs/topics.js';
import type { ResourceKey } from '../access/workspace.js';
import { notFound } from '../http/not-found.js';
import { offsetOf, toOffsetPage, toPage } from '../http/pagination.js';
import { JobRows } from './job-rows.js';
import { JobWatcher } from './job-watcher.js';
import { Planner } from './planner.js';
import { presentJob, presentTrial } from './present-job.js';

export const recordOf = ({ record }: { record: unknown }): TrialRecord => record as TrialRecord;

@Injectable()
export class JobsService {
  constructor(
    private readonly database: Database,
    private readonly rows: JobRows,
    private readonly planner: Planner,
    private readonly coordinator: Coordinator,
    private readonly watcher: JobWatcher,
  ) {}

  async create(key: ResourceKey, request: JobRequest): Promise<Job> {
    const row = await this.rows.insert(key, request, await this.planner.plan(key.workspaceId, request));
    this.coordinator.nudge(row.id);
    return presentJob(row);
  }

  async plan(workspaceId: string, asked: JobRequest): Promise<JobPlanReply> {
    const { request, shape, trials, spaces, findings } = await this.planner.plan(workspaceId, asked);
    return {
      request: { datasetId: asked.datasetId, ...request },
      rows: shape.rows,
      folds: shape.folds,
      trials,
      tunedParams: tunedParams(spaces),
      findings: [...findings],
    };
  }

  async find(key: ResourceKey): Promise<Job | undefined> {
    const row = await this.rows.find(key);
    return row && presentJob(row);
  }

  /** Answers as soon as the job has ended, or after `seconds`. */
  async get(key: ResourceKey, seconds = 0, signal?: AbortSignal): Promise<Job> {
    if (seconds > 0) {
      const matters = (status: string): boolean => !isOpen(status as JobStatus);
      for await (const row of this.watcher.changes(key, { seconds, signal, matters })) {
        if (!isOpen(row.status)) return presentJob(row);
      }
    }
    return presentJob(await this.rows.get(key));
  }

  async list(workspaceId: string, query: JobListQuery): Promise<Page<Job>> {
    return toPage(await this.rows.page(workspaceId, query), query, presentJob);
  }

  async trials(key: ResourceKey, query: PageQuery): Promise<Page<Trial>> {
    const { id: jobId } = await this.rows.get(key);
    const skip = offsetOf(query);
    const rows = await this.database.trial.findMany({
      where: { jobId },
      orderBy: [{ standing: 'asc' }, { loss: 'asc' }, { number: 'asc' }],
      skip,
      take: query.limit + 1,
    });
    return toOffsetPage(
      rows.slice(0, query.limit).map(recordOf).map(presentTrial),
      query,
      skip + rows.length,
    );
  }

  /** A job that has ended stays as it is. */
  async cancel(key: ResourceKey): Promise<Job> {
    const { id, status } = await this.rows.get(key);
    if (isOpen(status)) await this.coordinator.submit(id, { type: 'cancel' });
    return this.get(key);
  }

  /** Stops it too. Its models stay. */
  async delete(key: ResourceKey): Promise<void> {
    const { count } = await this.database.job.deleteMany({ where: key });
    if (count === 0) throw notFound('job', key.id);
    await notify(this.database, TASKS_DROPPED_TOPIC);
    await notify(this.database, jobTopic(key.id), 'deleted');
  }

  /** The id of the best model, or else why there is none. */
  async modelId(key: ResourceKey): Promise<string> {
    const { modelId, status, state } = await this.rows.get(key);
    if (modelId) return modelId;
    if (isOpen(status))
      throw new ConflictException(`The job is ${status}, and has no model yet. Wait for it with ?wait=60.`);
    throw new ConflictException(
      status === 'failed'
        ? `The job failed, so it has no model. ${state.error}`
        : `The job was cancelled before its final fit. POST /v1/jobs/${key.id}/trials/{trialId}/model fits any finished trial.`,
    );
  }
}
