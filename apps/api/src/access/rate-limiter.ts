const MINUTE_MS = 60_000;

/** A token bucket for each key: it holds a minute's requests, and refills evenly. */
export class RateLimiter {
  private readonly buckets = new Map<string, { tokens: number; filledAt: number }>();

  /** Counts a request. Returns 0 if it may pass, or else the seconds until one may. */
  take(keyId: string, perMinute: number, now = performance.now()): number {
    const bucket = this.buckets.get(keyId) ?? { tokens: perMinute, filledAt: now };
    const tokens = Math.min(perMinute, bucket.tokens + ((now - bucket.filledAt) * perMinute) / MINUTE_MS);
    if (tokens < 1) return Math.ceil(((1 - tokens) * 60) / perMinute);
    this.buckets.set(keyId, { tokens: tokens - 1, filledAt: now });
    return 0;
  }
}
