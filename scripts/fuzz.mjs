// Fuzzes the parsers of codes under the sanitizers: node scripts/fuzz.mjs [seconds]
// The corpus grows from run to run in build/fuzz/corpus. An input that fails is saved in build/fuzz.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaPrefix } from './lib/conda.mjs';
import { isProgram, root, run, step, stop, which } from './lib/shell.mjs';
import { emscripten } from './lib/toolchain.mjs';

/** Valid codes of each notation, which random bytes would take long to reach. */
const SEEDS = [
  'N50J',
  's11j47539b8255346152',
  'N050J0047050340D9011345100403410',
  '\uFEFFS160V63B7751E9EEEE31777777777777\u3000',
  'N150J004705034FD9F',
  'G001310322-230230-310312.11001100110',
  'GZ00262064446046062063523002211204',
];

/** A clang that has libFuzzer. The one that comes with conda's Emscripten also compiles for this machine. */
function clang() {
  const bundled = join(emscripten().bin, 'clang++');
  return isProgram(bundled) ? bundled : (which('clang++') ?? stop('Fuzzing needs clang++, with libFuzzer.'));
}

/** @param {string} folder */
function sourcesIn(folder) {
  return readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.cpp'))
    .map((name) => join(folder, name));
}

/** @param {string} program */
function build(program) {
  // Without conda, GLM must be among the system's headers.
  const glm = condaPrefix(['glm=1.0.3']);
  step('Building the fuzzer');
  run(clang(), [
    ...['-std=c++20', '-O1', '-g', '-ffp-contract=off', '-D_GLIBCXX_ASSERTIONS'],
    ...['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all'],
    ...['-Isrc', ...(glm ? ['-isystem', join(glm, 'include')] : [])],
    ...['wasm-tests/fuzz', 'src/base', 'src/code'].flatMap(sourcesIn),
    ...['-o', program],
  ]);
}

const seconds = Number(process.argv[2] ?? 60);
if (!Number.isInteger(seconds) || seconds < 1) stop('Usage: node scripts/fuzz.mjs [whole seconds, default 60]');

const folder = join(root, 'build', 'fuzz');
const corpus = join(folder, 'corpus');
const fuzzer = join(folder, 'codes');
mkdirSync(corpus, { recursive: true });
SEEDS.forEach((code, index) => writeFileSync(join(corpus, `seed-${index}`), code));
build(fuzzer);

step(`Fuzzing for ${seconds} s`);
run(fuzzer, [corpus, `-max_total_time=${seconds}`, '-max_len=100', `-artifact_prefix=${folder}/`]);
