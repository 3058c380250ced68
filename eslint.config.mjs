import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { OLDEST_BROWSERS } from './scripts/lib/oldest-browsers.mjs';

export default defineConfig(
  { ignores: ['build', 'dist', 'site', 'web/generated'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node, Cesium: 'readonly', BeidouGrid: 'readonly' } } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ['web/**/*.ts'],
    extends: [compat.configs['flat/recommended']],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
      targets: Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(' ')),
      ignoreConditionalChecks: true,
    },
    rules: {
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      // Those that the plugin misses.
      'no-restricted-properties': [
        'error',
        { property: 'throwIfAborted' },
        { object: 'AbortSignal', property: 'any' },
        { object: 'AbortSignal', property: 'timeout' },
        { object: 'URL', property: 'canParse' },
        { object: 'URL', property: 'parse' },
      ],
    },
  },
);
