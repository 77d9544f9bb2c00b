import config from '../../jest.config.js';

// Apart from `npm test`, because installing from git builds the whole project again.
export default {
  ...config.projects[0],
  displayName: 'install',
  rootDir: '../..',
  testMatch: ['<rootDir>/test/install/*.spec.ts'],
  testTimeout: config.testTimeout,
};
