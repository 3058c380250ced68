// Finds or installs Emscripten, CMake and the C++ libraries, and builds with them.
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { cacheFolder, condaPrefix } from './conda.mjs';
import { attempt, root, run, step, stop, versionOf, which } from './shell.mjs';

const EMSCRIPTEN = '4.0.9';
/** The C++ libraries, all header-only, with their versions on conda-forge. */
const LIBRARIES = { glm: '1.0.3', doctest: '2.5.2', rapidjson: '1.1.0.post20250205' };

/**
 * @typedef {object} Emscripten
 * @property {string} bin the folder of `emcc`
 * @property {NodeJS.ProcessEnv} env for the compiler alone, so that its Node never shadows the user's
 */

/** @returns {Emscripten | undefined} */
function emscriptenOnPath() {
  const emcc = which('emcc');
  if (!emcc) return undefined;
  const recent = versionOf(emcc).join('.').localeCompare(EMSCRIPTEN, 'en', { numeric: true }) >= 0;
  return recent ? { bin: dirname(emcc), env: {} } : undefined;
}

/** @returns {Emscripten | undefined} */
function emscriptenFromConda() {
  const prefix = condaPrefix([`emscripten=${EMSCRIPTEN}`, 'nodejs=20']);
  // The package pins a Binaryen that is too old for its own linker flags.
  const binaryen = prefix && condaPrefix(['binaryen=121']);
  if (!prefix || !binaryen) return undefined;
  const bin = join(prefix, 'bin');
  const PATH = bin + delimiter + process.env.PATH;
  return { bin, env: { PATH, EM_BINARYEN_ROOT: binaryen, EMCC_CFLAGS: '-Wno-version-check' } };
}

/** @returns {Emscripten | undefined} */
function emscriptenFromEmsdk() {
  const folder = join(cacheFolder, `emsdk-${EMSCRIPTEN}`);
  const emsdk = join(folder, 'emsdk');
  const complete = join(folder, '.complete');
  if (!existsSync(complete)) {
    if (!which('git') || !which('python3')) return undefined;
    step(`Installing emsdk ${EMSCRIPTEN} into ${folder}`);
    const source = 'https://github.com/emscripten-core/emsdk.git';
    const installed =
      (existsSync(emsdk) || attempt('git', ['clone', '--depth=1', `--branch=${EMSCRIPTEN}`, source, folder])) &&
      attempt(emsdk, ['install', EMSCRIPTEN]) &&
      attempt(emsdk, ['activate', EMSCRIPTEN]);
    if (!installed) return undefined;
    writeFileSync(complete, '');
  }
  return { bin: join(folder, 'upstream', 'emscripten'), env: { EM_CONFIG: join(folder, '.emscripten') } };
}

export function emscripten() {
  return (
    emscriptenOnPath() ??
    emscriptenFromConda() ??
    emscriptenFromEmsdk() ??
    stop(
      `Emscripten ${EMSCRIPTEN} or later is needed, and could not be installed. Put one of these on PATH:\n` +
        '  - micromamba, mamba or conda, with access to conda-forge\n' +
        '  - git and python3, with access to github.com and its downloads, for the official emsdk\n' +
        `  - emcc ${EMSCRIPTEN} or later (https://emscripten.org/docs/getting_started/downloads.html)`,
    )
  );
}

/** The folders that hold the libraries' headers, once the `pthreads` build has been configured. */
export function libraryHeaders() {
  const { headers } = cmake();
  const fetched = Object.keys(LIBRARIES).map((name) => join(root, 'build/pthreads/_deps', `${name}-src`));
  return headers ? [headers] : fetched.flatMap((folder) => [folder, join(folder, 'include')]);
}

/** CMake, and the options that tell it of Ninja and the libraries. Without conda, CMake fetches the libraries. */
function cmake() {
  const libraries = Object.entries(LIBRARIES).map(([name, version]) => `${name}=${version}`);
  const prefix = condaPrefix(['cmake=4.4', 'ninja=1.13', ...libraries]);
  if (!prefix) {
    const program = which('cmake') ?? stop('CMake 3.24 or later is needed: install it, or micromamba, mamba or conda.');
    return { program, options: [] };
  }
  // The prefix also holds native headers, which a cross compiler must not see.
  const headers = join(prefix, 'portable-include');
  mkdirSync(headers, { recursive: true });
  for (const name of Object.keys(LIBRARIES)) {
    if (!readdirSync(headers).includes(name)) symlinkSync(join(prefix, 'include', name), join(headers, name));
  }
  const options = ['-GNinja', `-DCMAKE_MAKE_PROGRAM=${join(prefix, 'bin', 'ninja')}`, `-DBDG_HEADERS=${headers}`];
  return { program: join(prefix, 'bin', 'cmake'), options, headers };
}

function nativeCompiler() {
  const compiler = process.env.CXX ?? which('c++', 'g++', 'clang++');
  if (compiler) return compiler;
  const prefix = condaPrefix(['cxx-compiler=1.11']) ?? stop('A C++20 compiler is needed: install g++ or clang++.');
  return join(prefix, 'bin', 'c++');
}

/**
 * Builds `targets` in `build/<variant>`, and returns that folder.
 * @param {'pthreads' | 'worker' | 'asan' | 'tsan'} variant two for the web, and two native ones with sanitizers
 * @param {string[]} targets
 */
export function compile(variant, targets) {
  const folder = join(root, 'build', variant);
  const { program, options } = cmake();
  const web = variant === 'pthreads' || variant === 'worker' ? emscripten() : undefined;
  const configure = [program, '-S', root, '-B', folder, ...options, `-DBDG_VARIANT=${variant}`];
  const command = web
    ? [join(web.bin, 'emcmake'), ...configure]
    : [...configure, `-DCMAKE_CXX_COMPILER=${nativeCompiler()}`];

  step(`Building ${targets.join(', ')} (${variant})`);
  const stamp = join(folder, `.configured-${createHash('sha256').update(command.join()).digest('hex').slice(0, 8)}`);
  if (!existsSync(stamp)) {
    if (web) console.error("The first build on a machine also compiles Emscripten's libraries, for some minutes.");
    run(String(command[0]), [...command.slice(1), '--fresh'], web?.env);
    writeFileSync(stamp, '');
  }
  run(program, ['--build', folder, '--parallel', String(availableParallelism()), '--target', ...targets], web?.env);
  return folder;
}
