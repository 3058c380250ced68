// Runs every check, or those named: `npm test -- node browser`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './lib/build.mjs';
import { lint, tidy } from './lib/lint.mjs';
import { root, run, step, stop } from './lib/shell.mjs';
import { compile } from './lib/toolchain.mjs';

/** @param {string} suite a folder in wasm-tests */
function nodeTests(suite) {
  step(`Tests in wasm-tests/${suite}`);
  const folder = join('wasm-tests', suite);
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith('.test.mjs'));
  const options = ['--test', '--test-reporter=spec', '--test-concurrency=2'];
  run(process.execPath, [...options, ...files.map((name) => join(folder, name))]);
}

/** @type {Record<string, () => void | Promise<void>>} */
const checks = {
  wasm: () => run(process.execPath, [join(compile('pthreads', ['core-tests']), 'core-tests.cjs')]),
  asan: () => run(join(compile('asan', ['core-tests']), 'core-tests'), []),
  tsan: () => run(join(compile('tsan', ['core-tests']), 'core-tests'), []),
  node: () => nodeTests('node'),
  async browser() {
    (await import('./lib/browser.mjs')).chromiumPath();
    nodeTests('browser');
  },
  async package() {
    const { chromiumPath, firefoxPath } = await import('./lib/browser.mjs');
    chromiumPath();
    firefoxPath();
    (await import('./lib/webkit.mjs')).webKitDriverPath();
    nodeTests('package');
  },
  lint,
  tidy: () => tidy(),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
if (!names.every((name) => name in checks)) stop(`The checks are: ${Object.keys(checks).join(', ')}.`);
await buildPackage();
const times = [];
for (const name of names) {
  const start = performance.now();
  await checks[name]();
  times.push(`${name} (${Math.round((performance.now() - start) / 1000)} s)`);
}
step(`All passed: ${times.join(', ')}`);
