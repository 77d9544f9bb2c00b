import { RateLimiter } from './rate-limiter.js';

test('a key gets a burst of one minute, then an even rate, and says how long to wait', () => {
  const limiter = new RateLimiter();
  const take = (seconds: number, key = 'a') => limiter.take(key, 3, seconds * 1000);
  expect([take(0), take(0), take(0), take(0)]).toEqual([0, 0, 0, 20]);
  expect(take(0, 'b')).toBe(0);
  expect([take(15), take(20), take(20)]).toEqual([5, 0, 20]);
  expect([take(9000), take(9000), take(9000), take(9000)]).toEqual([0, 0, 0, 20]);
});
