import { setTimeout } from 'node:timers/promises';
import { Controller, Get, Header, ServiceUnavailableException } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import { Registry } from 'prom-client';
import { z } from 'zod';
import { Pool } from '#platform/database/pool.js';
import { QueueConnection } from '#platform/queues/queue-connection.js';
import { Metrics } from './metrics.js';

const PROBE_TIMEOUT_MS = 2000;

const healthSchema = z.object({ status: z.literal('ok') }).meta({ id: 'Health' });
type Health = z.infer<typeof healthSchema>;

function answers(probe: Promise<unknown>): Promise<boolean> {
  const answered = probe.then(() => true).catch(() => false);
  return Promise.race([answered, setTimeout(PROBE_TIMEOUT_MS, false, { ref: false })]);
}

@ApiTags('Operations')
@Controller()
export class OperationsController {
  constructor(
    private readonly pool: Pool,
    private readonly queues: QueueConnection,
    private readonly metrics: Metrics,
  ) {}

  @Get('health/live')
  @ApiOperation({ summary: 'Whether the process answers', security: [] })
  @ApiOkResponse({ standardSchema: healthSchema })
  live(): Health {
    return { status: 'ok' };
  }

  @Get('health/ready')
  @ApiOperation({ summary: 'Whether Postgres and the queue answer', security: [] })
  @ApiOkResponse({ standardSchema: healthSchema })
  async ready(): Promise<Health> {
    const [database, queue] = await Promise.all(
      [this.pool.query('SELECT 1'), this.queues.ping()].map(answers),
    );
    if (database && queue) return { status: 'ok' };
    throw new ServiceUnavailableException(`${database ? 'The queue' : 'Postgres'} does not answer.`);
  }

  @Get('metrics')
  @Header('Content-Type', Registry.PROMETHEUS_CONTENT_TYPE)
  @ApiOperation({ summary: 'Requests, queue depth and task times, for Prometheus' })
  @ApiProduces('text/plain')
  @ApiOkResponse({ schema: { type: 'string' } })
  scrape(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
