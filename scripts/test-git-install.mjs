// Installs the working tree from a git URL, as a user would. It builds from nothing, so it is not part of `npm test`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, step } from './lib/shell.mjs';

const folder = mkdtempSync(join(tmpdir(), 'beidou-grid-git-'));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
const [repository, project] = [join(folder, 'repository'), join(folder, 'project')];

/** @type {(cwd: string, program: string, ...args: string[]) => void} */
const runIn = (cwd, program, ...args) => void execFileSync(program, args, { cwd, stdio: 'inherit' });

step('Committing a copy of the working tree');
const isSource = (/** @type {string} */ path) => !/^(\.git|node_modules|build|dist|site)$/.test(relative(root, path));
cpSync(root, repository, { recursive: true, filter: isSource });
runIn(repository, 'git', 'init', '--quiet');
runIn(repository, 'git', 'add', '.');
const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
runIn(repository, 'git', ...author, 'commit', '--quiet', '--message=Test');

step('A plain install in a clone builds nothing');
runIn(repository, 'npm', 'ci', '--omit=dev', '--no-audit', '--no-fund');
assert.ok(!existsSync(join(repository, 'build')));

step('An install from its git URL builds the package, which takes some minutes');
mkdirSync(project);
writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
runIn(project, 'npm', 'install', '--no-audit', '--no-fund', `git+${pathToFileURL(repository).href}`);
const installed = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'));
assert.deepEqual(installed, ['beidou-grid-wasm']);
assert.ok(existsSync(join(project, 'node_modules/beidou-grid-wasm/dist/types/index.d.ts')));

cpSync(join(root, 'wasm-tests/package/app'), project, { recursive: true });
runIn(project, process.execPath, 'node.js');
step('The install from a git URL works');
