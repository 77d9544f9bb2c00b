import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { SetupError } from '#platform/settings/setup-error.js';
import type { Settings } from '#platform/settings/settings.js';
import { condaFolder, installPostgres } from './install.js';

const OLDEST_MAJOR = 14;

/** Where Debian, Red Hat, Homebrew and Postgres.app keep a folder for each version, off the PATH. */
const VERSION_FOLDERS: [parent: string, name: RegExp][] = [
  ['/usr/lib/postgresql', /^\d+$/],
  ['/usr', /^pgsql-\d+$/],
  ['/opt/homebrew/opt', /^postgresql/],
  ['/usr/local/opt', /^postgresql/],
  ['/Applications/Postgres.app/Contents/Versions', /^\d+$/],
  [condaFolder(), /^\d+$/],
];

function candidateFolders(): string[] {
  const versioned = VERSION_FOLDERS.filter(([parent]) => existsSync(parent)).flatMap(([parent, pattern]) =>
    readdirSync(parent)
      .filter((name) => pattern.test(name))
      .sort()
      .reverse()
      .map((name) => join(parent, name, 'bin')),
  );
  return [...versioned, ...(process.env.PATH ?? '').split(delimiter)];
}

/** NaN if the folder holds no server. */
function majorVersion(folder: string): number {
  if (!['initdb', 'postgres'].every((program) => existsSync(join(folder, program)))) return NaN;
  const banner = execFileSync(join(folder, 'postgres'), ['--version'], { encoding: 'utf8' });
  return Number(/\d+/.exec(banner)?.[0]);
}

/**
 * The folder of Postgres's programs, installed first if the machine has none.
 * @param major The version that made an existing cluster, which no other version can open.
 */
export function findBinaries({ postgresBinaries }: Settings, major?: number): string {
  const fits = (folder: string): boolean =>
    major === undefined ? majorVersion(folder) >= OLDEST_MAJOR : majorVersion(folder) === major;
  const wanted = `Postgres ${major ?? `${OLDEST_MAJOR} or later`}`;
  if (postgresBinaries) {
    if (fits(postgresBinaries)) return postgresBinaries;
    throw new SetupError(`COPPICE_POSTGRES_BIN must name a folder with the programs of ${wanted}.`);
  }

  const found = candidateFolders().find(fits) ?? (installPostgres(major) && candidateFolders().find(fits));
  if (found) return found;
  const command =
    process.platform === 'darwin'
      ? `brew install postgresql@${major ?? 17}`
      : `sudo apt-get install postgresql${major ? `-${major}` : ''}`;
  throw new SetupError(
    `${major ? 'This data folder' : 'Coppice'} needs ${wanted}. Install it with\n\n  ${command}\n\n` +
      "or set COPPICE_POSTGRES_BIN to its programs' folder, or DATABASE_URL to a server.",
  );
}
