// Pinned conda-forge environments, kept in the user's cache folder.
import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt, step, which } from './shell.mjs';

const userCache = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
export const cacheFolder = join(process.env.XDG_CACHE_HOME || userCache, 'beidou-grid-wasm');

/**
 * The prefix of an environment that holds `packages`, made if need be. Undefined if it cannot be had.
 * @param {string[]} packages
 * @returns {string | undefined}
 */
export function condaPrefix(packages) {
  const pins = createHash('sha256').update(packages.join(' ')).digest('hex').slice(0, 8);
  const prefix = join(cacheFolder, `${packages[0]?.replace('=', '-')}-${pins}`);
  const complete = join(prefix, '.complete');
  if (existsSync(complete)) return prefix;

  const conda = which('micromamba', 'mamba', 'conda') ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!conda) return undefined;
  step(`Installing ${packages.join(', ')} into ${prefix}`);
  const create = () => {
    rmSync(prefix, { recursive: true, force: true });
    return attempt(conda, ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
  };
  // Large downloads break off now and then. Another try keeps the packages that did arrive.
  if (!create() && !create() && !create()) return undefined;
  writeFileSync(complete, '');
  return prefix;
}
