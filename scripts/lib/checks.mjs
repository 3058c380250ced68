// The checks that `npm test` runs, on a package that has been built.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { lint, tidy } from './lint.mjs';
import { root, run, step } from './shell.mjs';
import { compile } from './toolchain.mjs';

/** @param {string} suite a folder in wasm-tests */
function nodeTests(suite) {
  step(`Tests in wasm-tests/${suite}`);
  const folder = join('wasm-tests', suite);
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith('.test.mjs'));
  const options = ['--test', '--test-reporter=spec', '--test-concurrency=2'];
  run(process.execPath, [...options, ...files.map((name) => join(folder, name))]);
}

/** The checks that run the package. */
export const SUITES = ['node', 'browser', 'package'];

/** @type {Record<string, () => void | Promise<void>>} */
export const checks = {
  wasm: () => run(process.execPath, [join(compile('pthreads', ['core-tests']), 'core-tests.cjs')]),
  asan: () => run(join(compile('asan', ['core-tests']), 'core-tests'), []),
  tsan: () => run(join(compile('tsan', ['core-tests']), 'core-tests'), []),
  node: () => nodeTests('node'),
  async browser() {
    (await import('./browser.mjs')).chromiumPath();
    nodeTests('browser');
  },
  async package() {
    const { chromiumPath, firefoxPath } = await import('./browser.mjs');
    chromiumPath();
    firefoxPath();
    (await import('./webkit.mjs')).webKitDriverPath();
    nodeTests('package');
  },
  lint,
  tidy: () => tidy(),
};
