import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const tests = ['test/**', '**/*.spec.ts', '**/testing/**'];
const assembly = ['**/assembly/**'];

export default defineConfig(
  { ignores: ['dist', '.cache', '**/generated'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  // TypeScript assigns a kernel's exported globals from outside, and its integers have 64 bits.
  { files: assembly, rules: { 'prefer-const': 'off', 'no-loss-of-precision': 'off' } },
  {
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    ignores: [...tests, ...assembly],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    ignores: tests,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-explicit-any': 'error',
    },
  },
  { files: tests, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
