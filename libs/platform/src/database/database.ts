import { PrismaPg } from '@prisma/adapter-pg';
import { PrismaClient } from './generated/client.js';
import type { Pool } from './pool.js';

/** Prisma on the process's pool. Bulk bytes go through the blob store instead. */
export class Database extends PrismaClient {
  constructor(pool: Pool) {
    super({ adapter: new PrismaPg(pool), transactionOptions: { maxWait: 10_000, timeout: 30_000 } });
  }
}
