import { type Command, InvalidArgumentError } from 'commander';
import type { KeyRequest, KeyStore } from '#platform/keys/key-store.js';
import { tableLines } from '../terminal/text.js';

function workspaceName(text: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,62}$/.test(text)) return text;
  throw new InvalidArgumentError('Use up to 63 small letters, digits, hyphens and underscores.');
}

function rate(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Use a whole number from 1 to 999999999.');
}

async function withKeys(work: (keys: KeyStore) => Promise<void>): Promise<void> {
  const [{ withDatabase }, { openPool }, { Database }, { KeyStore }] = await Promise.all([
    import('../launcher/with-database.js'),
    import('#platform/database/open-pool.js'),
    import('#platform/database/database.js'),
    import('#platform/keys/key-store.js'),
  ]);
  await withDatabase(async (settings) => {
    const pool = await openPool(settings);
    await work(new KeyStore(new Database(pool))).finally(() => pool.end());
  });
}

async function create(keys: KeyStore, request: KeyRequest): Promise<void> {
  const { id, secret } = await keys.create(request);
  console.error(`Created key ${id} in the workspace "${request.workspace}". It is shown only this once:`);
  console.log(secret);
}

async function list(keys: KeyStore): Promise<void> {
  const rows = (await keys.list()).map((key) => [
    key.id,
    key.workspaceId,
    String(key.requestsPerMinute ?? 'default'),
    key.createdAt.toISOString().slice(0, 10),
    key.revokedAt ? 'revoked' : 'active',
    key.name,
  ]);
  const header = ['id', 'workspace', 'per minute', 'created', 'status', 'name'];
  console.log(tableLines([header, ...rows]).join('\n'));
}

async function revoke(keys: KeyStore, id: string): Promise<void> {
  await keys.revoke(id);
  console.error(`Revoked key ${id}.`);
}

export function addKeyCommands(program: Command): void {
  const command = program.command('keys').description('manage API keys, directly in the database');
  command
    .command('create')
    .description('print a new key; from then on, every request needs one')
    .option('--workspace <name>', 'whose datasets, jobs and models it sees', workspaceName, 'default')
    .option('--name <text>', 'what it is for', '')
    .option('--requests-per-minute <count>', 'instead of COPPICE_REQUESTS_PER_MINUTE', rate)
    .action((request: KeyRequest) => withKeys((keys) => create(keys, request)));
  command
    .command('list')
    .description('list the keys, without their secrets')
    .action(() => withKeys(list));
  command
    .command('revoke')
    .description('refuse a key from now on')
    .argument('<id>', 'as `coppice keys list` shows it')
    .action((id: string) => withKeys((keys) => revoke(keys, id)));
}
