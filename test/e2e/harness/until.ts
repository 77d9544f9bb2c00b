import { setTimeout } from 'node:timers/promises';

/** Polls until the probe gives something truthy, and returns that. A probe that throws is tried again. */
export async function until<Value>(probe: () => Value | Promise<Value>, seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (let cause; ; await setTimeout(25)) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Not within ${seconds} s: ${probe}`, { cause });
  }
}
