import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, step } from './shell.mjs';

/** @param {string} folder */
function manifestIn(folder) {
  const path = join(root, folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

/** Installs the npm packages, unless each is there in its pinned version. Import those only after this. */
export function installPackages() {
  /** @type {[string, string][]} */
  const wanted = Object.entries(manifestIn('.').devDependencies);
  if (wanted.every(([name, pin]) => manifestIn(join('node_modules', name)).version === pin.split('@').at(-1))) return;
  step('Installing the npm packages');
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
