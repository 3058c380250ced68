import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { installed, lend, packedFiles, project, tarball } from './project.mjs';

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

it('touches no DOM when it is imported', () => assert.equal(node('server-side.js'), 'true'));

it('packs no sources, tests or tools', () => {
  const wanted =
    /^(dist|docs|shaders|examples(?!\/demo))\/|^(package\.json$|LICENSE$|bench\/lib\/baseline|README|CHANGELOG)/;
  assert.deepEqual(
    packedFiles.filter((path) => !wanted.test(path)),
    [],
  );
});

it('holds all that its manual links to, and the pages and shaders that its types and manual name', () => {
  const isPacked = (path) => packedFiles.some((file) => file === path || file.startsWith(join(path, '/')));
  const wanted = packedFiles
    .filter((path) => /\.(md|d\.ts)$/.test(path))
    .flatMap((path) => {
      const text = readFileSync(join(installed, path), 'utf8');
      const links = path.endsWith('.md') ? [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)] : [];
      const names = text.match(/\b(docs|shaders)\/[\w/.-]+\.(md|glsl)/g) ?? [];
      return [...links.map(([, target]) => join(path, '..', target)), ...names];
    });
  assert.ok(wanted.includes('shaders') && wanted.includes('docs/renderers.md'));
  assert.deepEqual(
    wanted.filter((path) => !isPacked(path)),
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

it("fits MapLibre's types", () => {
  lend('maplibre-gl');
  assert.equal(tool('tsc', '--project', 'maplibre'), '');
});
