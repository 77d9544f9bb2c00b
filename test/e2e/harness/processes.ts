import { type ChildProcess, spawn } from 'node:child_process';
import { chmodSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from './until.js';

export type Variables = Record<string, string | undefined>;

export const CLI = fileURLToPath(new URL('../../../dist/apps/cli/src/main.js', import.meta.url));

/** The developer's own settings must not lead a test to the developer's own data. */
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(COPPICE_(?!POSTGRES_BIN)|(DATABASE_URL|REDIS_URL|HOST|PORT)$)/.test(name),
  ),
);

/** A child process, and all that it has printed. */
export class Program {
  readonly child: ChildProcess;
  /** Resolves to the exit code, or to null after a fatal signal. */
  readonly exited: Promise<number | null>;
  stdout = '';
  stderr = '';

  constructor(command: string, args: string[], variables: Variables = {}) {
    this.child = spawn(command, args, {
      env: { ...inherited, ...variables },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.child.stdout!.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr!.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.child.on('error', (error) => (this.stderr += error.message));
    this.exited = new Promise((resolve) => this.child.once('close', resolve));
    if (process.env.TEST_LOGS) this.child.stderr!.pipe(process.stderr);
  }

  get output() {
    return this.stdout + this.stderr;
  }

  get running() {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** The JSON lines of its log. */
  get logs(): any[] {
    return (this.stderr.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
  }

  async printed(pattern: RegExp) {
    await until(() => pattern.test(this.output) || !this.running);
    const match = pattern.exec(this.output);
    if (!match) throw new Error(`It ended before it printed ${pattern}:\n${this.output}`);
    return match;
  }

  signal(signal: NodeJS.Signals) {
    this.child.kill(signal);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.signal(signal);
    return this.exited;
  }
}

/** Starts the built `coppice` command. */
export function coppice(args: string[], variables: Variables = {}) {
  return new Program(process.execPath, [CLI, ...args], variables);
}

/** A new folder that Postgres can enter when the tests run as root. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
  chmodSync(folder, 0o711);
  return folder;
}
