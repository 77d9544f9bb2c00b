import pg from 'pg';

const CONNECT_TIMEOUT_MS = 10_000;
const IDLE_TIMEOUT_MS = 60_000;

export type Queryable = Pick<pg.Pool, 'query'>;

export function connectionOptions(connectionString: string | undefined): pg.ClientConfig {
  return {
    connectionString,
    application_name: 'coppice',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
  };
}

/** A pool that outlives a restart of Postgres. */
export class Pool extends pg.Pool {
  constructor(url: string | undefined, max: number, options: pg.PoolConfig = {}) {
    super({ ...connectionOptions(url), max, idleTimeoutMillis: IDLE_TIMEOUT_MS, ...options });
    // An unheard error event would end the process. The query that meets the dead connection reports it.
    this.on('error', () => undefined);
    this.on('connect', (client) => client.on('error', () => undefined));
  }

  /** Runs `work` on one connection. A connection on which it failed is closed, which rolls back. */
  async withClient<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const client = await this.connect();
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  transaction<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    return this.withClient(async (client) => {
      await client.query('BEGIN');
      const result = await work(client);
      await client.query('COMMIT');
      return result;
    });
  }
}
