import { BullModule } from '@nestjs/bullmq';
import { type DynamicModule, type INestApplicationContext, Module, type Provider } from '@nestjs/common';
import { BlobStore } from './blobs/blob-store.js';
import { Database } from './database/database.js';
import { Notifications } from './database/notifications.js';
import { openPool } from './database/open-pool.js';
import { Pool } from './database/pool.js';
import { log } from './logging/log.js';
import { QuietQueue } from './queues/quiet-queue.js';
import { ModelCache } from './models/model-cache.js';
import { QueueConnection, type Role } from './queues/queue-connection.js';
import { QUEUE_NAMES } from './queues/queue-names.js';
import { Settings } from './settings/settings.js';
import { type PoolSize, Threads } from './threads/threads.js';

/** Ending an idle thread of the API gives back all the memory that an upload took. */
const API_THREAD_IDLE_MS = 10_000;

function poolSize({ threads }: Settings, role: Role): PoolSize {
  // The spare thread keeps short work from waiting behind long work.
  const maxThreads = threads + 1;
  // Fits make few objects, and V8's usual nursery would cost each thread 48 MB.
  if (role === 'worker')
    return { minThreads: maxThreads, maxThreads, resourceLimits: { maxYoungGenerationSizeMb: 12 } };
  return { minThreads: 0, maxThreads, idleTimeout: API_THREAD_IDLE_MS };
}

/** Settings, Postgres, the queues and the threads, injectable everywhere by their classes. */
@Module({})
export class PlatformModule {
  static forRoot(settings: Settings, role: Role): DynamicModule {
    log.level = settings.logLevel;
    BullModule.queueClass = QuietQueue;
    const providers: Provider[] = [
      { provide: Settings, useValue: settings },
      { provide: Pool, useFactory: () => openPool(settings) },
      { provide: Database, inject: [Pool], useFactory: (pool: Pool) => new Database(pool) },
      { provide: BlobStore, inject: [Pool], useFactory: (pool: Pool) => new BlobStore(pool) },
      // These wait for the pool, which says best what is wrong with the database.
      { provide: Notifications, inject: [Pool], useFactory: () => Notifications.open(settings.databaseUrl) },
      { provide: QueueConnection, inject: [Pool], useFactory: () => QueueConnection.open(settings, role) },
      {
        provide: ModelCache,
        inject: [Pool, BlobStore, Notifications],
        useFactory: (pool: Pool, blobs: BlobStore, notifications: Notifications) =>
          new ModelCache(pool, blobs, notifications, settings),
      },
      { provide: Threads, useFactory: () => new Threads(settings, poolSize(settings, role)) },
    ];
    const connection = BullModule.forRootAsync({
      inject: [QueueConnection],
      useFactory: ({ options }: QueueConnection) => ({
        connection: options,
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        streams: { events: { maxLen: 100 } },
      }),
    });
    const queues = BullModule.registerQueue(...QUEUE_NAMES.map((name) => ({ name })));
    return {
      module: PlatformModule,
      global: true,
      imports: [connection, queues],
      providers,
      exports: [...providers, queues],
    };
  }
}

/** Closes the connections last, so that every shutdown hook can still use them. */
export async function closeApplication(app: INestApplicationContext): Promise<void> {
  await app.close();
  await Promise.all([
    app.get(Threads).close(),
    app.get(Notifications).close(),
    app.get(QueueConnection).close(),
  ]);
  await app.get(Pool).end();
}
