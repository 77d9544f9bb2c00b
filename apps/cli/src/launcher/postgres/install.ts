import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { defaultDataDirectory } from '#platform/settings/settings.js';

const CONDA_MAJOR = 17;
const CLUSTER_POLICY = '/etc/postgresql-common/createcluster.d/coppice.conf';

/** Holds a folder for each version that conda installed. All of a user's data folders share it. */
export function condaFolder(): string {
  return join(defaultDataDirectory(), 'programs');
}

function succeeds(program: string, ...args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(program, args, { stdio: ['ignore', 2, 2], env }).status === 0;
}

function exists(program: string): boolean {
  return spawnSync(program, ['--version']).status === 0;
}

function installWithConda(conda: string, major = CONDA_MAJOR): boolean {
  const prefix = join(condaFolder(), String(major));
  console.error(`Installing Postgres into ${prefix} with ${conda}…`);
  const channel = ['--override-channels', '-c', 'conda-forge'];
  return succeeds(conda, 'create', '-y', '-q', '-p', prefix, ...channel, `postgresql=${major}`);
}

function installWithApt(major?: number): boolean {
  if (process.getuid?.() !== 0 || !exists('apt-get')) return false;
  console.error('Installing Postgres with apt-get…');
  // Otherwise the package would also create and start a server for the whole machine.
  mkdirSync(dirname(CLUSTER_POLICY), { recursive: true });
  writeFileSync(CLUSTER_POLICY, 'create_main_cluster = false\n');
  try {
    succeeds('apt-get', 'update', '-qq');
    const name = major ? `postgresql-${major}` : 'postgresql';
    return succeeds('apt-get', 'install', '-qq', '--no-install-recommends', name);
  } finally {
    rmSync(CLUSTER_POLICY);
  }
}

/** With the package manager at hand. Says whether one did. */
export function installPostgres(major?: number): boolean {
  const conda = ['micromamba', 'mamba', 'conda'].find(exists);
  return conda ? installWithConda(conda, major) : installWithApt(major);
}
