// npm run bench -- [CASE_PREFIX…] [--csv FILE --target COLUMN] [--python PATH]
import { spawn, spawnSync } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { CASES, OWN_TABLE_CASES } from './cases.mjs';
import { timeJob, withService } from './service.mjs';
import { writeTable } from './tables.mjs';

const { values: options, positionals: prefixes } = parseArgs({
  allowPositionals: true,
  options: {
    csv: { type: 'string' },
    target: { type: 'string', default: 'y' },
    python: { type: 'string', default: 'python3' },
  },
});
const hasPeers = spawnSync(options.python, ['-c', 'import sklearn, pandas']).status === 0;
if (!hasPeers)
  console.error(
    `${options.python} lacks scikit-learn or pandas, so no peer is timed. Name another with --python.`,
  );

/** Does not block, or the client would miss the service closing its idle connection. */
async function fastestPeer(peerCase) {
  if (!hasPeers) return undefined;
  const env = { ...process.env, PYTHONWARNINGS: 'ignore' };
  const { stdout } = spawn(options.python, ['test/bench/training/peers.py', JSON.stringify(peerCase)], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const results = (await text(stdout)).split('\n').filter(Boolean).map(JSON.parse);
  return results.sort((a, b) => a.seconds - b.seconds)[0];
}

function metricFor(dataset, algorithm, grid) {
  const { type, distinct } = dataset.columns.find(({ name }) => name === options.target) ?? {};
  if (type !== 'number' || distinct <= 2) return algorithm === 'boosting' ? 'log_loss' : 'accuracy';
  return Object.values(grid).flat().includes('absolute_error') ? 'mae' : 'rmse';
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
console.log(
  '| case | Coppice | fastest peer | speed | metric | ours | theirs |\n| --- | --- | --- | --- | --- | --- | --- |',
);
await withService({}, async (client, folder) => {
  for (const [name, { table, algorithm, grid }] of Object.entries(options.csv ? OWN_TABLE_CASES : CASES)) {
    if (prefixes.length > 0 && !prefixes.some((prefix) => name.startsWith(prefix))) continue;
    const csv = options.csv ?? join(folder, 'table.csv');
    if (!options.csv) writeTable(csv, table);
    const dataset = await client.upload(await openAsBlob(csv));
    const { target } = options;
    const metric = metricFor(dataset, algorithm, grid);
    const hasFolds = !options.csv;
    const weighted = hasFolds && Boolean(table.weighted);
    const peer = await fastestPeer({ csv, target, metric, algorithm, grid, hasFolds, weighted });
    const cv = hasFolds ? { foldColumn: 'fold' } : {};
    const ours = await timeJob(
      client,
      { datasetId: dataset.id, target, metric, cv, weightColumn: weighted ? 'weight' : undefined },
      algorithm,
      grid,
    );
    const race = peer
      ? [`${peer.name}, ${peer.seconds.toFixed(1)} s`, `${(peer.seconds / ours.seconds).toFixed(1)}x`]
      : ['', ''];
    console.log(
      `| ${[name, `${ours.seconds.toFixed(2)} s`, ...race, metric, ours.score.toPrecision(4), peer?.score.toPrecision(4)].join(' | ')} |`,
    );
  }
});
