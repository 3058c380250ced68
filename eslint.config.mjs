import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build', 'dist', 'site', 'web/generated'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node, Cesium: 'readonly', BeidouGrid: 'readonly' } } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
