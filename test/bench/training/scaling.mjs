// npm run bench:scaling -- [ROWS…]: how a boosting job's time and memory follow its cores and rows. Linux only.
import { execFileSync } from 'node:child_process';
import { openAsBlob, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { CASES } from './cases.mjs';
import { timeJob, withService } from './service.mjs';
import { writeTable } from './tables.mjs';

/** Of the service and its worker together. */
function residentMegabytes(pids) {
  return pids.reduce(
    (sum, pid) => sum + /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024,
    0,
  );
}

function measure(label, cores, { table, algorithm, grid }) {
  return withService({ cores }, async (client, folder, pid) => {
    const csv = join(folder, 'table.csv');
    writeTable(csv, table);
    const pids = [pid, ...`${execFileSync('pgrep', ['-P', `${pid}`, 'node'])}`.trim().split('\n')];
    let peak = 0;
    const watch = setInterval(() => (peak = Math.max(peak, residentMegabytes(pids))), 50);
    const dataset = await client.upload(await openAsBlob(csv));
    const { seconds } = await timeJob(
      client,
      { datasetId: dataset.id, target: 'y', cv: { foldColumn: 'fold' } },
      algorithm,
      grid,
    );
    clearInterval(watch);
    console.log(`| ${label} | ${cores} | ${seconds.toFixed(2)} s | ${Math.round(peak)} MB |`);
  });
}

const allCores = availableParallelism();
const large = CASES['boosting-large'];
const mixed = CASES['boosting-mixed'];
console.log('| job | cores | time | peak memory, with the upload |\n| --- | --- | --- | --- |');
for (const cores of [1, allCores])
  await measure('a grid on 40,000 rows', cores, { ...mixed, grid: { ...mixed.grid, n_estimators: [300] } });
for (const rows of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000]) {
  await measure(`${rows.toLocaleString('en')} × 28`, allCores, { ...large, table: { ...large.table, rows } });
}
