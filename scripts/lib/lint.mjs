import { execFile, execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { condaPrefix } from './conda.mjs';
import { checkLayers, checkTypesAreDefinedOnce } from './layers.mjs';
import { cppFiles, root, run, runPackage, step, stop, which } from './shell.mjs';
import { emscripten, libraryHeaders } from './toolchain.mjs';

/** @param {'clang' | 'clang-format' | 'clang-tidy'} name */
function clangTool(name) {
  // Pinned, since versions disagree on details. From 22, clang-tidy saves minutes by skipping system headers.
  const prefix = condaPrefix(['clang-tools=22', 'clang=22']);
  if (prefix) return join(prefix, 'bin', name);
  return which(`${name}-22`, name) ?? stop(`${name} 22 is needed: install it, or micromamba, mamba or conda.`);
}

export function format() {
  run(clangTool('clang-format'), ['-i', ...cppFiles(/\.(h|cpp)$/)]);
  runPackage('prettier', ['--write', '--log-level=warn', '.']);
}

export function lint() {
  step('The order of the folders, clang-format, Prettier, ESLint and tsc');
  checkLayers();
  checkTypesAreDefinedOnce();
  run(clangTool('clang-format'), ['--dry-run', '--Werror', ...cppFiles(/\.(h|cpp)$/)]);
  runPackage('prettier', ['--check', '.']);
  runPackage('eslint', ['--max-warnings=0']);
  for (const project of ['.', 'web']) runPackage('tsc', ['--project', project]);
}

/**
 * Of the libraries' headers that nearly every file reads.
 * @param {string[]} flags
 */
function precompiledHeader(flags) {
  const names =
    'algorithm array cmath coroutine functional memory optional span string unordered_map vector glm/glm.hpp';
  const input = names
    .split(' ')
    .map((name) => `#include <${name}>\n`)
    .join('');
  const path = join(root, 'build', 'tidy.pch');
  execFileSync(clangTool('clang'), [...flags, '-fpch-instantiate-templates', '-xc++-header', '-', '-o', path], {
    input,
  });
  return path;
}

/** @param {string[]} [files] default: all */
export async function tidy(files = cppFiles(/\.cpp$/)) {
  step(`clang-tidy on ${files.length} files`);
  const program = clangTool('clang-tidy');
  const { bin, env } = emscripten();
  const options = { cwd: root, env: { ...process.env, ...env }, encoding: /** @type {const} */ ('utf8') };
  const target = execFileSync(join(bin, 'em++'), ['--cflags'], options).trim().split(/\s+/);
  const flags = [
    ...target.filter((flag, i) => flag !== '-mllvm' && target[i - 1] !== '-mllvm'),
    ...libraryHeaders().flatMap((folder) => ['-isystem', folder]),
    ...['-std=c++20', '-fexceptions', '-Isrc', '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS'],
  ];

  const withHeaders = [...flags, '-include-pch', precompiledHeader(flags)];

  // These have code that only the threaded build compiles.
  const jobs = files.flatMap((file) =>
    /bindings\/(engine|deadlock)\.cpp$/.test(file)
      ? [
          [file, ...withHeaders],
          [file, ...flags, '-pthread'],
        ]
      : [[file, ...withHeaders]],
  );
  /** @type {string[]} */
  const reports = [];
  const work = async () => {
    for (let job; (job = jobs.pop());) {
      const args = ['--quiet', job[0], '--', ...job.slice(1)];
      await promisify(execFile)(program, args, options).catch(({ stdout, stderr }) => reports.push(stdout || stderr));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (reports.length > 0) stop(reports.join('\n'));
}
