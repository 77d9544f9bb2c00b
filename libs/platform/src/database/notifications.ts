import pg from 'pg';
import { log } from '../logging/log.js';
import { connectionOptions, type Queryable } from './pool.js';

const CHANNEL = 'coppice';
const RECONNECT_MS = 500;

/** The payload is undefined after a reconnection: messages may have been missed, so read again. */
export type Listener = (payload: string | undefined) => void;

type Sender = Queryable | { $executeRawUnsafe(sql: string, ...values: unknown[]): PromiseLike<unknown> };

/**
 * Tells every process, this one included. Inside a transaction, it does so on commit.
 * @param sender A pool, a client, or Prisma.
 * @param topic Without spaces, such as `job:${id}`.
 * @param payload Under 7,900 bytes.
 */
export async function notify(sender: Sender, topic: string, payload = ''): Promise<void> {
  const sql = `SELECT pg_notify('${CHANNEL}', $1)`;
  const message = `${topic} ${payload}`;
  await ('$executeRawUnsafe' in sender
    ? sender.$executeRawUnsafe(sql, message)
    : sender.query(sql, [message]));
}

/** The process's one LISTEN connection, shared by every subscriber. */
export class Notifications {
  private readonly listeners = new Map<string, Set<Listener>>();
  private client?: pg.Client;
  private retry?: NodeJS.Timeout;
  private closed = false;

  private constructor(private readonly url: string | undefined) {}

  static async open(url: string | undefined): Promise<Notifications> {
    const notifications = new Notifications(url);
    await notifications.listen();
    return notifications;
  }

  /** In force at once. Returns the function that ends the subscription. */
  subscribe(topic: string, listener: Listener): () => void {
    const listeners = this.listeners.get(topic) ?? new Set();
    this.listeners.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(topic);
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.retry);
    await this.client?.end();
  }

  /** Never rejects: whatever goes wrong ends the connection, and its end brings the next attempt. */
  private async listen(): Promise<void> {
    const client = (this.client = new pg.Client(connectionOptions(this.url)));
    client.on('error', () => undefined);
    client.once('end', () => {
      if (!this.closed) this.retry = setTimeout(() => void this.listen(), RECONNECT_MS);
    });
    client.on('notification', ({ payload = '' }) => {
      const space = payload.indexOf(' ');
      this.deliver(payload.slice(0, space), payload.slice(space + 1));
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
    } catch {
      return client.end();
    }
    for (const topic of [...this.listeners.keys()]) this.deliver(topic, undefined);
  }

  private deliver(topic: string, payload: string | undefined): void {
    for (const listener of [...(this.listeners.get(topic) ?? [])]) {
      try {
        listener(payload);
      } catch (err) {
        log.error({ err, topic }, 'A listener failed');
      }
    }
  }
}
