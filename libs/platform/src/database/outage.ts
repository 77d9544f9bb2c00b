const NETWORK_CODES = /^E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/;
/** SQLSTATE: a lost connection, exhausted resources, a shutdown, an I/O error, a read-only standby. */
const POSTGRES_CODES = /^(08(?!P01)\w{3}|53\w{3}|57P0[1-5]|58030|25006)$/;
/** Prisma: unreachable, timed out, closed, or no connection to spare. */
const PRISMA_CODES = /^P(1001|1002|1008|1017|2024|2037)$/;
const DISK_FULL_CODES = /^(53100|ENOSPC|EDQUOT)$/;
/** pg, Prisma and ioredis give these no code of their own. */
const MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error|Query read timeout|Transaction API error: Unable to start|Stream isn't writeable|Connection is closed|Command timed out|Reached the max retries|OOM command not allowed|LOADING |MISCONF )/;

interface Coded {
  code?: unknown;
  originalCode?: unknown;
  message?: unknown;
  cause?: Coded;
  meta?: { driverAdapterError?: Coded };
  kind?: unknown;
}

/** The error and those that it wraps, outermost first. */
function causes(error: unknown): Coded[] {
  if (typeof error !== 'object' || error === null) return [];
  const coded: Coded = error;
  return [coded, ...causes(coded.meta?.driverAdapterError ?? coded.cause)];
}

/** Every code that the error carries: Node's, Prisma's and Postgres's own. */
export function errorCodes(error: unknown): string[] {
  return causes(error)
    .flatMap(({ code, originalCode, kind }) => [code, originalCode, kind])
    .filter((code) => typeof code === 'string');
}

export function isDiskFull(error: unknown): boolean {
  return errorCodes(error).some((code) => DISK_FULL_CODES.test(code));
}

/** The database, the queue or the disk failed, so the same work may succeed later. */
export function isOutage(error: unknown): boolean {
  const adapterKinds = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/;
  const patterns = [NETWORK_CODES, POSTGRES_CODES, PRISMA_CODES, DISK_FULL_CODES, adapterKinds];
  return (
    errorCodes(error).some((code) => patterns.some((pattern) => pattern.test(code))) ||
    causes(error).some(({ message }) => typeof message === 'string' && MESSAGES.test(message))
  );
}
