import { errorCodes, isOutage } from '../database/outage.js';

/** SQLSTATE: a deadlock or a clash of transactions, a lock or statement given up on, a session left idle. */
const CONTENTION_CODES = /^(40001|40P01|55P03|57014|25P03)$/;

/** Whether the same work may well succeed when it is tried again. */
export function isPassing(error: unknown): boolean {
  return isOutage(error) || errorCodes(error).some((code) => CONTENTION_CODES.test(code));
}
