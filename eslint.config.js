import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/testing.ts', 'e2e/**'];

const never = (regex, message) => ({ regex, message });
const typesOnly = (regex, message) => ({ regex, message, allowTypeImports: true });
const folders = (...names) => `(^|/)(${names.join('|')})/`;
const ONE_WAY = 'Imports point one way: hosts → features → (jobs, store), and workers → formats → native.';
const NO_ELECTRON = never('^electron$', 'Only the Electron host and the preload script use Electron.');
const NO_SHARP = never(
  '^sharp$|formats/(image|image-source|overlay)$',
  'sharp crashes under Electron, so only workers load it.',
);
const WORKER_TYPES = typesOnly(folders('workers'), 'Workers are known by their types alone.');

/** The import rule, folder by folder. */
const LAYERS = {
  'native/**': [
    never(folders('main', 'renderer', 'preload'), ONE_WAY),
    never('^(node:|sharp$|better-sqlite3)', 'The engine has no files or database.'),
    NO_ELECTRON,
  ],
  'main/formats/**': [
    never(folders('store', 'jobs', 'workers', 'features', 'hosts', 'renderer'), ONE_WAY),
    NO_ELECTRON,
  ],
  'main/workers/**': [never(folders('store', 'jobs', 'features', 'hosts', 'renderer'), ONE_WAY), NO_ELECTRON],
  'main/store/**': [never(folders('jobs', 'workers', 'features', 'hosts', 'renderer'), ONE_WAY), NO_ELECTRON, NO_SHARP],
  'main/jobs/**': [
    never(folders('store', 'features', 'hosts', 'renderer'), ONE_WAY),
    WORKER_TYPES,
    NO_ELECTRON,
    NO_SHARP,
  ],
  'main/features/**': [never(folders('hosts', 'renderer'), ONE_WAY), WORKER_TYPES, NO_ELECTRON, NO_SHARP],
  'main/hosts/**': [never(folders('renderer'), ONE_WAY), typesOnly(folders('store'), ONE_WAY), WORKER_TYPES, NO_SHARP],
  'renderer/**': [
    typesOnly(folders('main', 'preload'), 'The renderer imports only types from main.'),
    never('^node:|/simd/', 'The window computes nothing heavy.'),
    NO_ELECTRON,
  ],
};

export default defineConfig(
  { ignores: ['out', 'dist', 'bench/.work', 'native/simd/compiled.ts', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: 'error',
      'no-undef': 'off',
      // Hono's methods return a subtype that this rule takes for a stranger.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // An index may be out of range although its type says otherwise.
      '@typescript-eslint/no-unnecessary-condition': 'off',
    },
  },
  Object.entries(LAYERS).map(([glob, patterns]) => ({
    files: [glob],
    ignores: TESTS,
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  })),
  { files: ['renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  {
    // Tests need no annotations, and AssemblyScript has types of its own.
    files: [...TESTS, '**/*.{js,cjs}', 'native/simd/assembly/**'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  { files: ['native/simd/assembly/**'], rules: { eqeqeq: 'off', 'no-loss-of-precision': 'off' } },
);
