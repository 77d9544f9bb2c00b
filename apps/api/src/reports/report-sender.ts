import { applyDecorators, Injectable } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse } from '@nestjs/swagger';
import type { Response } from 'express';
import type { z } from 'zod';
import type { ReportQuery } from '#contracts/job-reports.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import type * as Tasks from './report-forms.js';

export const ApiPending = (): MethodDecorator =>
  ApiAcceptedResponse({ description: 'It is still being made. Ask again after `Retry-After` seconds.' });

export const ApiReport = (schema: z.ZodType): MethodDecorator =>
  applyDecorators(
    ApiOkResponse({ standardSchema: schema, description: 'Or as CSV or SVG, by `format`.' }),
    ApiPending(),
  );

export function sendPending(response: Response): void {
  response.status(202).set('Retry-After', '1').json({ status: 'pending' });
}

@Injectable()
export class ReportSender {
  private readonly tasks: ThreadModule<typeof Tasks>;

  constructor(threads: Threads) {
    this.tasks = threads.module(new URL('./report-forms.js', import.meta.url));
  }

  /** @param body The report or its JSON text; undefined while the report is still being made. */
  async send<Kind extends keyof Tasks.Bodies>(
    response: Response,
    kind: Kind,
    body: Tasks.Bodies[Kind] | string | undefined,
    { format, chart, table }: ReportQuery & Tasks.Part,
  ): Promise<void> {
    if (body === undefined) return sendPending(response);
    if (format === 'json') return void response.type('json').send(body);
    const text = await this.tasks.run('render', { kind, body, format, chart, table });
    if (format === 'csv') response.attachment(`${kind}.csv`);
    response.type(format).send(text);
  }
}
