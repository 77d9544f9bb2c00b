import type { Command } from 'commander';
import type { RunningApi } from '../../../api/src/start-api.js';

function welcome({ url, needsKey }: RunningApi, data: string): string {
  const key = needsKey ? ' -H "Authorization: Bearer $COPPICE_KEY"' : '';
  return `
Coppice is running.

  Dashboard   ${url}/
  API docs    ${url}/docs
  Data        ${data}
${needsKey ? '\nRequests need a key, which `coppice keys create` makes.\n' : ''}
Upload a table, then tune on one of its columns:

  curl${key} -F file=@table.csv ${url}/v1/datasets
  curl${key} -d '{"datasetId": "ID", "target": "COLUMN"}' ${url}/v1/jobs

Ctrl-C stops it.`;
}

async function serve(): Promise<void> {
  const { runUntilStopped } = await import('#platform/lifecycle.js');
  await runUntilStopped(async () => {
    const { Settings } = await import('#platform/settings/settings.js');
    const { startService } = await import('../launcher/start-service.js');
    // In a terminal, a line for each request would bury the welcome.
    const settings = new Settings({ COPPICE_LOG_LEVEL: 'warn', ...process.env });
    const service = await startService(settings);
    console.log(welcome(service, settings.databaseUrl ? 'at DATABASE_URL' : settings.dataDirectory));
    return service;
  });
}

/** Each loads its server when it runs, so that the other commands start quickly. */
export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('run the API and a worker, on a private Postgres unless DATABASE_URL is set')
    .action(serve);
  program
    .command('api')
    .description('run the API alone, on DATABASE_URL and optionally REDIS_URL')
    .action(async () => void (await import('../../../api/src/main.js')));
  program
    .command('worker')
    .description('run a worker alone, on DATABASE_URL and optionally REDIS_URL')
    .action(async () => void (await import('../../../worker/src/main.js')));
}
