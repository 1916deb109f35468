// For all the JavaScript and TypeScript in the repository. scripts/lint runs it from the top.
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({...config, files: ['**/*.ts', '**/*.tsx']})),
  {files: ['**/*.cjs', 'web/**/*.js'], languageOptions: {globals: globals.node}},
  {files: ['web/tests/**'], languageOptions: {globals: globals.browser}},
];
