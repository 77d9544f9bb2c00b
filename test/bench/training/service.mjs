import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '#client/client.js';
import { RETURN_FREED_MEMORY } from '../../../dist/apps/cli/src/launcher/start-service.js';

/** Runs `work` with a client of a service of its own, and a scratch folder. `cores` confines it, on Linux. */
export async function withService({ cores }, work) {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-bench-'));
  chmodSync(folder, 0o711); // Postgres drops root, and must still reach its folder
  const env = { ...process.env, ...RETURN_FREED_MEMORY, PORT: '0', COPPICE_DATA_DIR: join(folder, 'data') };
  const serve = [process.execPath, 'dist/apps/cli/src/main.js', 'serve'];
  const [command, ...args] = cores ? ['taskset', '--cpu-list', `0-${cores - 1}`, ...serve] : serve;
  const server = spawn(command, args, {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(server, 'exit');
  try {
    const url = await new Promise((resolve, reject) => {
      server.stdout.on('data', (text) => `${text}`.replace(/http:\/\/[\d.]+:\d+/, resolve));
      exit.then(() => reject(new Error('The service did not start.')));
    });
    return await work(new Client({ url }), folder, server.pid);
  } finally {
    server.kill();
    await exit;
    rmSync(folder, { recursive: true, force: true });
  }
}

/** From the request to the stored best model, after a first job has loaded the table. */
export async function timeJob(client, request, algorithm, params) {
  const run = async (model) =>
    client.waitForJob((await client.startJob({ ...request, reports: [], models: [model] })).id);
  await run({ algorithm: 'constant', params: {} });
  const start = performance.now();
  const job = await run({ algorithm, params });
  return { seconds: (performance.now() - start) / 1000, score: job.best.cvScore };
}
