import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import type { JobEvents } from '#contracts/job-events.js';
import { isOpen } from '#contracts/jobs.js';
import { Database } from '#platform/database/database.js';
import { Standing } from '#platform/jobs/standing.js';
import type { ResourceKey } from '../access/workspace.js';
import { JobRows } from './job-rows.js';
import { JobWatcher } from './job-watcher.js';
import { recordOf } from './jobs.service.js';
import { presentJob, presentTrial } from './present-job.js';

const TRIALS_PER_QUERY = 500;
const LEAST_GAP_MS = 100;
/** Progress under a time limit moves with the clock, and proxies close a silent stream. */
const QUIET_SECONDS = 1;
const END_ID = 'end';

/** The last trial sent. Trials end in the order of the job's revisions, which is the order of their commits. */
interface Position {
  readonly revision: number;
  readonly number: number;
}

function positionOf(lastEventId = ''): Position {
  const [, revision = 0, number = 0] = /^(\d{1,9})-(\d{1,9})$/.exec(lastEventId) ?? [];
  return { revision: Number(revision), number: Number(number) };
}

/** A job as server-sent events. They are read from Postgres, so any API process can resume them. */
@Injectable()
export class JobStream {
  constructor(
    private readonly database: Database,
    private readonly rows: JobRows,
    private readonly watcher: JobWatcher,
  ) {}

  async serve(
    key: ResourceKey,
    lastEventId: string | undefined,
    response: Response,
    signal: AbortSignal,
  ): Promise<void> {
    await this.rows.get(key);
    // This is how a browser is told not to reconnect.
    if (lastEventId === END_ID) return void response.status(204).end();
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-cache',
      'X-Accel-Buffering': 'no',
    });
    try {
      for await (const text of this.events(key, positionOf(lastEventId), signal)) {
        if (!response.write(text)) await once(response, 'drain', { signal });
      }
    } catch {
      // The caller has gone, the job is deleted or the database is down. A client reconnects and learns which.
    }
    response.end();
  }

  private async *events(key: ResourceKey, position: Position, signal: AbortSignal): AsyncGenerator<string> {
    const event = <Name extends keyof JobEvents>(name: Name, data: JobEvents[Name]): string => {
      const id = name === 'end' ? END_ID : `${position.revision}-${position.number}`;
      return `id: ${id}\nevent: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
    };
    for await (const row of this.watcher.changes(key, { quietSeconds: QUIET_SECONDS, signal })) {
      const job = presentJob(row);
      for (let trials; (trials = await this.endedAfter(key.id, position)).length > 0;) {
        for (const trial of trials) {
          position = trial;
          yield event('trial', presentTrial(recordOf(trial)));
        }
      }
      const { status, progress, best, findings } = job;
      yield event('progress', { status, progress, best, findings });
      if (!isOpen(status)) {
        yield event('end', job);
        return;
      }
      await sleep(LEAST_GAP_MS);
    }
  }

  private endedAfter(
    jobId: string,
    { revision, number }: Position,
  ): Promise<(Position & { record: unknown })[]> {
    return this.database.trial.findMany({
      where: {
        jobId,
        standing: { not: Standing.Running },
        OR: [{ revision: { gt: revision } }, { revision, number: { gt: number } }],
      },
      orderBy: [{ revision: 'asc' }, { number: 'asc' }],
      take: TRIALS_PER_QUERY,
    });
  }
}
