// Finding and running programs.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} message */
export function step(message) {
  console.error(`\n▶ ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`\n✖ ${message}`);
  process.exit(1);
}

/**
 * The full path of the first of `names` that is on PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Runs a program in the repository's root, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] added to this process's environment
 */
export function attempt(program, args, env = {}) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}

/**
 * As `attempt`, but a failure ends this process.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, env) {
  if (!attempt(program, args, env)) stop(`Failed: ${[program, ...args].join(' ').slice(0, 300)}`);
}

/**
 * The first number of the form 1.2.3 in what `program --version` prints, or [0] if there is none.
 * @param {string} program
 */
export function versionOf(program) {
  const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return (/\d+\.\d+\.\d+/.exec(stdout ?? '')?.[0] ?? '0').split('.').map(Number);
}

/**
 * Runs a program that an npm package installed.
 * @param {string} name
 * @param {string[]} args
 */
export function runPackage(name, args) {
  run(join(root, 'node_modules', '.bin', name), args);
}

/** Paths from the root. @param {RegExp} pattern */
export function cppFiles(pattern, folders = ['src', 'wasm-tests', 'bench']) {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => pattern.test(path))
      .map((path) => join(folder, path)),
  );
}
