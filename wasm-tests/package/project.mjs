import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

/** A user's project outside the checkout: app/, with the packed package installed. It goes when the process ends. */
export const project = realpathSync(mkdtempSync(join(tmpdir(), 'beidou-grid-')));
process.once('exit', () => rmSync(project, { recursive: true, force: true }));

export const write = (name, text) => writeFileSync(join(project, name), text);

/** Gives the project one of the repository's own packages. */
export function lend(name, as = name) {
  symlinkSync(realpathSync(join(root, 'node_modules', name)), join(project, 'node_modules', as));
}

const npm = (cwd, ...args) => execFileSync('npm', [...args, '--ignore-scripts', '--json'], { cwd, encoding: 'utf8' });

const [packed] = Object.values(JSON.parse(npm(root, 'pack', `--pack-destination=${project}`)));
export const tarball = join(project, packed.filename);
export const packedFiles = packed.files.map(({ path }) => path);
export const installed = join(project, 'node_modules/beidou-grid-wasm');

cpSync(new URL('app', import.meta.url), project, { recursive: true });
write('package.json', '{ "private": true, "type": "module" }');
npm(project, 'install', '--offline', '--no-audit', '--no-fund', `--prefix=${project}`, tarball);
