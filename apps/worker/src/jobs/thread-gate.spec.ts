import { setImmediate } from 'node:timers/promises';
import { ThreadGate } from './thread-gate.js';

function gateOf(threads, memoryBytes = Infinity) {
  const gate = new ThreadGate(
    { threads, memoryBytes } as any,
    { occupy() {}, release() {}, reset() {} } as any,
  );
  const running = new Map<string, () => void>();
  return {
    async add(name, ticket = {}) {
      void gate.admit(
        { jobId: 'large', bytes: 0, ...ticket },
        () => new Promise<void>((end) => running.set(name, end)),
      );
      await setImmediate();
    },
    async end(name) {
      running.get(name)!();
      running.delete(name);
      await setImmediate();
    },
    running: () => [...running.keys()],
  };
}

it('keeps the spare thread for quick work of another job', async () => {
  const gate = gateOf(1);
  await gate.add('long');
  await gate.add('own quick', { isQuick: true });
  await gate.add('other long', { jobId: 'other' });
  await gate.add('other quick', { jobId: 'small', isQuick: true });
  expect(gate.running()).toEqual(['long', 'other quick']);
});

it('lets the job that has had less go first', async () => {
  const gate = gateOf(1);
  await gate.add('first', { priority: 9 });
  await gate.add('old', { priority: 9 });
  await gate.add('new', { priority: 1 });
  await gate.end('first');
  expect(gate.running()).toEqual(['new']);
});

it('admits by memory, and small work does not starve large', async () => {
  const gate = gateOf(3, 100);
  await gate.add('a', { bytes: 60 });
  await gate.add('huge', { bytes: 150 });
  await gate.add('b', { bytes: 10 });
  expect(gate.running()).toEqual(['a']);
  await gate.end('a');
  expect(gate.running()).toEqual(['huge']);
});

it('runs a suspect alone', async () => {
  const gate = gateOf(2);
  await gate.add('a');
  await gate.add('suspect', { isAlone: true });
  await gate.add('b', { jobId: 'small', isQuick: true });
  await gate.end('a');
  expect(gate.running()).toEqual(['suspect']);
  await gate.end('suspect');
  expect(gate.running()).toEqual(['b']);
});
