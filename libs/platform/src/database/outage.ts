const OUTAGE_CODES = [
  /^E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/,
  // SQLSTATE: a lost connection, exhausted resources, a shutdown, an I/O error, a read-only standby.
  /^(08(?!P01)\w{3}|53\w{3}|57P0[1-5]|58030|25006)$/,
  // Prisma and its adapter: unreachable, timed out, closed, or no connection to spare.
  /^(P1001|P1002|P1008|P1017|P2024|P2037)$/,
  /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/,
];

/** How pg, Prisma and ioredis begin the failures to which they give no code. */
const OUTAGE_MESSAGES = [
  'Connection terminated',
  'timeout exceeded when trying to connect',
  'Client has encountered a connection error',
  'Transaction API error: Unable to start',
  "Stream isn't writeable",
  'Connection is closed',
  'Command timed out',
  'Reached the max retries',
  'OOM command not allowed',
  'LOADING ',
  'MISCONF ',
];

/** The fields that Node, pg and Prisma put on their errors. */
interface Failure {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  severity?: unknown;
  message?: unknown;
  cause?: Failure;
  meta?: { driverAdapterError?: Failure };
}

/** The error and those that it wraps, outermost first. */
function causes(error: unknown): Failure[] {
  if (typeof error !== 'object' || error === null) return [];
  const failure: Failure = error;
  return [failure, ...causes(failure.meta?.driverAdapterError ?? failure.cause)];
}

/** Every code that the error carries: Node's, Prisma's and Postgres's own. */
export function errorCodes(error: unknown): string[] {
  return causes(error)
    .flatMap(({ code, originalCode, kind }) => [code, originalCode, kind])
    .filter((code) => typeof code === 'string');
}

export function isDiskFull(error: unknown): boolean {
  return errorCodes(error).some((code) => ['53100', 'ENOSPC', 'EDQUOT'].includes(code));
}

/** Postgres ended the session, as it does under no particular code when it has no disk to open one. */
function endedSession({ severity }: Failure): boolean {
  return severity === 'FATAL' || severity === 'PANIC';
}

function hasOutageMessage({ message }: Failure): boolean {
  return typeof message === 'string' && OUTAGE_MESSAGES.some((start) => message.startsWith(start));
}

/** The database, the queue or the disk failed, so the same work may succeed later. */
export function isOutage(error: unknown): boolean {
  return (
    isDiskFull(error) ||
    errorCodes(error).some((code) => OUTAGE_CODES.some((pattern) => pattern.test(code))) ||
    causes(error).some((failure) => endedSession(failure) || hasOutageMessage(failure))
  );
}
