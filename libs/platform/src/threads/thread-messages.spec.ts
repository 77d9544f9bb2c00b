import { InputError, TooLargeError } from '#engine/table/input-error.js';
import { isOutage } from '../database/outage.js';
import { packError, unpackError } from './thread-messages.js';

const acrossThreads = (error: unknown) => unpackError(structuredClone(packError(error)));

test.each([InputError, TooLargeError])('%p keeps its class and pointer', (type) => {
  const arrived = acrossThreads(new type('Too many.', '/cv/folds'));
  expect(arrived.constructor).toBe(type);
  expect(arrived).toMatchObject({ message: 'Too many.', pointer: '/cv/folds' });
});

test('an outage stays an outage, and a bug becomes neither that nor bad input', () => {
  expect(isOutage(acrossThreads(Object.assign(new Error('No space'), { code: '53100' })))).toBe(true);
  const refusedSession = Object.assign(new Error('could not write init file'), {
    code: 'XX000',
    severity: 'FATAL',
  });
  expect(isOutage(acrossThreads(refusedSession))).toBe(true);
  const bug = acrossThreads(new TypeError('x is undefined'));
  expect([bug.name, isOutage(bug), bug instanceof InputError]).toEqual(['TypeError', false, false]);
});
