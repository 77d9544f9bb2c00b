import { Http } from './http.js';
import { coppice, type Program, type Variables } from './processes.js';
import { createDatabase, query, type Server, startPostgres, startRedis } from './servers.js';

/** TEST_QUEUE=redis runs the queues on a real redis-server. */
export const ON_REDIS = process.env.TEST_QUEUE === 'redis';

export interface StackOptions {
  /** Default: 1. */
  workers?: number;
  /** Settings of every process. */
  variables?: Variables;
  /** Gives the stack a Postgres of its own, which a test may stop. */
  ownPostgres?: boolean;
}

/** An API and workers as real processes, on a database of their own. */
export class Stack {
  /** Those of the API started last. */
  api!: Program;
  http!: Http;
  readonly workers: Program[] = [];
  postgres?: Server;
  redis?: Server;
  variables: Variables = {};
  private readonly programs: Program[] = [];

  async start({ workers = 1, variables, ownPostgres }: StackOptions = {}) {
    if (ownPostgres) this.postgres = await startPostgres();
    if (ON_REDIS) this.redis = await startRedis();
    this.variables = {
      DATABASE_URL: this.postgres?.url ?? (await createDatabase()),
      REDIS_URL: this.redis?.url,
      PORT: '0',
      COPPICE_THREADS: '2',
      COPPICE_LOG_LEVEL: 'debug',
      ...variables,
    };
    await Promise.all([this.startApi(), ...Array.from({ length: workers }, () => this.startWorker())]);
    return this;
  }

  async startApi(variables?: Variables) {
    const api = this.coppice(['api'], variables);
    const [, url] = await api.printed(/"url":"([^"]+)","msg":"API ready"/);
    this.api = api;
    return (this.http = new Http(url));
  }

  async startWorker(variables?: Variables) {
    const worker = this.coppice(['worker'], variables);
    this.workers.push(worker);
    await worker.printed(/Worker ready/);
    return worker;
  }

  /** Starts a `coppice` command on this stack's database. */
  coppice(args: string[], variables?: Variables) {
    const program = coppice(args, { ...this.variables, ...variables });
    this.programs.push(program);
    return program;
  }

  /** Returns the secret. From then on, every request needs a key. */
  async createKey(...options: string[]) {
    const program = this.coppice(['keys', 'create', ...options]);
    if ((await program.exited) !== 0) throw new Error(program.output);
    return program.stdout.trim();
  }

  sql(text: string, values?: unknown[]) {
    return query(this.variables.DATABASE_URL!, text, values);
  }

  async stop() {
    await Promise.all(this.programs.map((program) => program.stop('SIGKILL')));
    await Promise.all([this.postgres?.remove(), this.redis?.remove()]);
  }
}

/** A stack that runs for the enclosing file or `describe`. TEST_LOGS=1 shows its logs. */
export function useStack(options?: StackOptions) {
  const stack = new Stack();
  beforeAll(() => stack.start(options));
  afterAll(() => stack.stop());
  return stack;
}
