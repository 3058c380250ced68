import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { it } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { packedFiles, project, tarball } from './project.mjs';

/** What a program prints, once it has ended well and by itself. */
function output(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project, encoding: 'utf8', timeout: 120_000 });
  assert.equal(status, 0, stdout + stderr);
  return (stdout + stderr).trim();
}
const node = (...args) => output(process.execPath, ...args);
const tool = (name, ...args) => output(join(root, 'node_modules/.bin', name), ...args);

it('runs in Node, which then ends by itself', () => assert.equal(node('node.js'), 'done'));

it('can be imported from CommonJS, in a process with flags that a worker must not inherit', () => {
  const program =
    "import('beidou-grid-wasm').then((m) => m.loadGrid()).then((g) => console.log(g.encode([117, 39], 1)))";
  assert.equal(node('--input-type=commonjs', '--eval', program), 'N50J');
});

it('touches no DOM when it is imported', () => assert.equal(node('server-side.js'), 'function,function,function'));

it('packs dist/, and little else', () => {
  assert.deepEqual(
    packedFiles.filter((path) => !/^(dist\/|package\.json$|LICENSE$|README)/.test(path)),
    [],
  );
});

it('passes publint', () => assert.match(tool('publint', '--strict', tarball), /All good/));

it('passes attw', () => {
  // It is ES modules only, and the global script is no module.
  const exceptions = ['--ignore-rules=cjs-resolves-to-esm', '--exclude-entrypoints=dist/beidou-grid.global.js'];
  assert.match(tool('attw', tarball, '--no-definitely-typed', ...exceptions), /No problems found/);
});

it("compiles a user's program, with every declaration checked and no types of Node", () => {
  assert.equal(tool('tsc'), '');
});
