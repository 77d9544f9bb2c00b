import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLI, Program, scratchFolder, type Variables } from './processes.js';

export const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));

/** The fenced blocks of one language in a page of the docs. */
export function codeBlocks(page: string, language: string) {
  const text = readFileSync(join(REPOSITORY, page), 'utf8');
  return [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}

/** A user's folder with the example table, and a shell in it. */
export class Shell {
  readonly folder = scratchFolder();

  constructor(private readonly variables: () => Variables = () => ({})) {
    cpSync(join(REPOSITORY, 'examples'), this.path('examples'), { recursive: true });
  }

  /** Makes this checkout the folder's `coppice`, as `npm link` would. */
  link() {
    mkdirSync(this.path('node_modules/.bin'), { recursive: true });
    symlinkSync(REPOSITORY, this.path('node_modules/coppice'));
    chmodSync(CLI, 0o755);
    symlinkSync(CLI, this.path('node_modules/.bin/coppice'));
    return this;
  }

  path(name: string) {
    return join(this.folder, name);
  }

  read(name: string) {
    return readFileSync(this.path(name), 'utf8');
  }

  start(script: string, variables?: Variables) {
    const PATH = `${this.path('node_modules/.bin')}:${process.env.PATH}`;
    const args = ['-euo', 'pipefail', '-c', `cd "$0"\n${script}`, this.folder];
    return new Program('bash', args, { PATH, ...this.variables(), ...variables });
  }

  async attempt(script: string, variables?: Variables) {
    const program = this.start(script, variables);
    return { code: await program.exited, stdout: program.stdout, stderr: program.stderr };
  }

  /** Runs a script that must succeed. */
  async run(script: string, variables?: Variables) {
    const result = await this.attempt(script, variables);
    if (result.code !== 0)
      throw new Error(`${script}\nended with ${result.code}:\n${result.stdout}${result.stderr}`);
    return result;
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
