const common = {
  testEnvironment: 'node',
  extensionsToTreatAsEsm: ['.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  moduleNameMapper: {
    '^#(\\w+)/(.*)\\.js$': '<rootDir>/libs/$1/src/$2.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  // Jest's sandbox makes each look-up of a global slow, and numeric loops look these up all the time.
  sandboxInjectedGlobals: [
    'Math',
    'Number',
    'Float64Array',
    'Uint32Array',
    'Int32Array',
    'Array',
    'Map',
    'Infinity',
  ],
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      },
    ],
  },
};

export default {
  testTimeout: 120_000,
  maxWorkers: '100%',
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,libs}/**/*.spec.ts', '<rootDir>/test/parity/**/*.spec.ts'],
    },
    {
      ...common,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/e2e/**/*.spec.ts'],
      runner: '<rootDir>/test/e2e/harness/serial-runner.mjs',
      globalSetup: '<rootDir>/test/e2e/harness/global-setup.mjs',
      globalTeardown: '<rootDir>/test/e2e/harness/global-teardown.mjs',
    },
  ],
};
