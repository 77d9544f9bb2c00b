import { foreignHeader } from './loopback.js';

test.each([
  ['localhost:3000', undefined, undefined],
  ['[::1]:3000', 'http://[::1]:3000', undefined],
  ['127.0.0.1', 'http://127.0.0.1', undefined],
  [undefined, undefined, 'Host'],
  ['elsewhere.example:3000', 'http://elsewhere.example:3000', 'Host'],
  ['localhost.elsewhere.example', undefined, 'Host'],
  ['127.0.0.1.elsewhere.example', undefined, 'Host'],
  ['localhost:3000', 'http://localhost:8080', 'Origin'],
  ['localhost:3000', 'null', 'Origin'],
])('Host %s with Origin %s: the foreign one is %s', (host, origin, foreign) => {
  expect(foreignHeader({ host, origin })).toBe(foreign);
});
