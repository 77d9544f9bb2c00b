import type { Command } from 'commander';

async function run(action: 'backUp' | 'restore', file: string): Promise<void> {
  const { withDatabase } = await import('../launcher/with-database.js');
  const archive = await import('../launcher/postgres/archive.js');
  await withDatabase((settings) => archive[action](settings, file));
  console.error(action === 'backUp' ? `Saved ${file}.` : `Restored ${file}.`);
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('save all datasets, jobs, models and keys to one file, also while running')
    .argument('<file>')
    .action((file: string) => run('backUp', file));
  program
    .command('restore')
    .description('load a backup into a new data folder or an empty database')
    .argument('<file>')
    .action((file: string) => run('restore', file));
}
