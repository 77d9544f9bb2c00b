import { Settings } from './settings.js';

test('the defaults keep the service on this machine, and empty counts as unset', () => {
  expect(new Settings({ HOST: '', PORT: '' })).toMatchObject({ host: '127.0.0.1', port: 3000 });
});

test.each([
  ['PORT', '70000', 'PORT must be a whole number from 0 to 65535.'],
  ['COPPICE_MAX_UPLOAD_MB', '1GB', 'COPPICE_MAX_UPLOAD_MB must be a whole number of at least 1.'],
  ['COPPICE_LOG_LEVEL', 'loud', 'COPPICE_LOG_LEVEL must be one of debug, info, warn, error, silent.'],
  ['DATABASE_URL', 'mysql://u:secret@db', 'DATABASE_URL must be a URL that starts with postgres://.'],
])('%s=%s is refused without repeating the value', (name, value, message) => {
  expect(() => new Settings({ [name]: value })).toThrow(new Error(message));
});
