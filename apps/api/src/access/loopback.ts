import type { IncomingHttpHeaders } from 'node:http';

/** @param host A name or address, without a port. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/**
 * The header that shows a page of another site behind this request, if any. A page can point its own
 * name at loopback, which shows in Host, or simply post there, which shows in Origin.
 */
export function foreignHeader({ host = '', origin }: IncomingHttpHeaders): 'Host' | 'Origin' | undefined {
  if (!isLoopback(host.replace(/:\d+$/, ''))) return 'Host';
  return origin === undefined || origin === `http://${host}` ? undefined : 'Origin';
}
