import { execFileSync } from 'node:child_process';

const fitOn = (cores) =>
  JSON.parse(
    execFileSync(process.execPath, ['test/parity/fit-on-cores.mjs', `${cores}`], { encoding: 'utf8' }),
  );

test('a fit that borrows idle cores gives the model that one core gives', () => {
  const alone = fitOn(1);
  const helped = fitOn(3);
  expect(helped.digests).toEqual(alone.digests);
  expect(alone.helpedFits).toEqual([]);
  expect(helped.helpedFits).toEqual(Object.keys(helped.digests));
  expect(helped.idleCores).toBe(2);
});
