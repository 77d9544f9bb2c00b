import { ConflictException, Injectable } from '@nestjs/common';
import { isOpen } from '#contracts/jobs.js';
import { type Demand, demandKey } from '#engine/tune/run/report-tasks.js';
import { Database } from '#platform/database/database.js';
import { Coordinator } from '#platform/jobs/coordinator.js';
import type { ResourceKey } from '../access/workspace.js';
import { datasetsOf, type JobRow } from './job-rows.js';
import { JobWatcher } from './job-watcher.js';

/** Most reports take less, and then need no second request. */
const DEFAULT_WAIT_SECONDS = 2;

/** What is there of something that workers make, and what they must do for the rest. */
export interface Look<Made> {
  /** Without a demand it is whole. With one, it is what to answer if the rest cannot be made. */
  readonly made?: Made;
  readonly demand?: Demand;
}

export interface Patience {
  readonly seconds?: number;
  readonly signal: AbortSignal;
}

/** Has workers make what a job left out, on its first request. */
@Injectable()
export class Demands {
  constructor(
    private readonly database: Database,
    private readonly watcher: JobWatcher,
    private readonly coordinator: Coordinator,
  ) {}

  /** Undefined while it is still being made. */
  async obtain<Made>(
    key: ResourceKey,
    { seconds = DEFAULT_WAIT_SECONDS, signal }: Patience,
    look: (job: JobRow) => Look<Made> | Promise<Look<Made>>,
  ): Promise<Made | undefined> {
    for await (const job of this.watcher.changes(key, { seconds, signal })) {
      const { made, demand } = await look(job);
      const isWhole = demand === undefined;
      if (made !== undefined && (isWhole || isOpen(job.status))) return made;
      if (isWhole || isOpen(job.status)) continue;
      const obstacle = await this.obstacleTo(demand, job);
      if (obstacle === undefined) await this.coordinator.submit(job.id, { type: 'demand', demand });
      else if (made !== undefined) return made;
      else throw new ConflictException(obstacle);
    }
    return undefined;
  }

  private async obstacleTo(demand: Demand, { state, request }: JobRow): Promise<string | undefined> {
    const failure = state.failures[demandKey(demand)] as string | undefined;
    if (failure !== undefined) return `This could not be made: ${failure}`;
    const ids = datasetsOf(request);
    if ((await this.database.dataset.count({ where: { id: { in: ids } } })) === ids.length) return undefined;
    return "This was not made with the job, and the job's dataset has since been deleted. Run the job again.";
  }
}
