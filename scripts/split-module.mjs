// node split-module.mjs BINARYEN_BIN, in a build folder: cuts module.wasm into core.wasm and the parts that are fetched
// when a call first needs them. A part gets the functions that only its own entries can reach.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readSymbols, renamed } from './lib/wasm-symbols.mjs';

/** @typedef {import('./lib/wasm-symbols.mjs').WasmSymbol} WasmSymbol */

/**
 * A part's entries are the `guarded` functions of its `EMSCRIPTEN_BINDINGS`, and the members of its classes. The core may
 * call those members, since it cannot have such an object until the part has come.
 */
const PARTS = {
  reading: { bindings: ['scan'], classes: ['ScanJob'] },
  computing: {
    bindings: ['analysis', 'cells', 'combined', 'fences', 'monitor', 'plan', 'queries', 'routes', 'sketch'],
    classes: ['CellVolume', 'CombinedVolume', 'Corridor'],
  },
};

/** With `-g` among them, a profile shows the names of functions. */
const OPTIMISATIONS = (process.env.BDG_WASM_OPT ?? '-O3').split(' ');

/** @type {(program: string, args: string[]) => Promise<unknown>} */
const binaryen = (program, args) => promisify(execFile)(join(String(process.argv[2]), program), args);

/** @type {(roots: WasmSymbol[], mayEnter?: (symbol: WasmSymbol) => boolean) => Set<WasmSymbol>} */
function reachedFrom(roots, mayEnter = () => true) {
  const reached = new Set(roots);
  for (const { refersTo } of reached) for (const next of refersTo) if (mayEnter(next)) reached.add(next);
  return reached;
}

const linked = readFileSync('module.wasm');
const { imported, functions, data, exported } = readSymbols(linked);

/** @param {string} prefix */
function functionsNamed(prefix) {
  const found = functions.filter(({ name }) => name.includes(prefix));
  if (found.length === 0) throw new Error(`No function is named ${prefix}.`);
  return found;
}

const guards = new Set(functionsNamed('bdg::detail::guard<'));

/** @param {{ bindings: string[], classes: string[] }} part */
function entriesOf({ bindings, classes }) {
  const registrations = bindings.flatMap((name) => functionsNamed(`embind_init_${name}(`));
  const registered = [...reachedFrom(registrations, (each) => !guards.has(each))].flatMap(({ refersTo }) => [
    ...refersTo,
  ]);
  const members = classes.flatMap((name) =>
    functionsNamed(`bdg::${name}::`).filter((each) => each.name.startsWith(`bdg::${name}::`)),
  );
  return [...registered.filter((each) => guards.has(each)), ...members];
}

const parts = Object.entries(PARTS).map(([name, part]) => ({ name, entries: entriesOf(part) }));
const referred = new Set([...functions, ...data].flatMap(({ refersTo }) => [...refersTo]));
// What the linker kept and nothing refers to is run at the start.
const roots = [...exported, ...functions.filter((each) => !referred.has(each))];
const allEntries = new Set(parts.flatMap(({ entries }) => entries));
const core = reachedFrom(roots, (each) => !allEntries.has(each));

for (const name of Object.values(PARTS).flatMap(({ classes }) => classes)) {
  const maker = [...core].find(({ refersTo }) =>
    [...refersTo].some((each) => each.name.startsWith(`bdg::${name}::${name}(`)),
  );
  if (maker) throw new Error(`${maker.name} is in the core, and makes a ${name}, which is not.`);
}

const reached = parts.map(({ entries }) => reachedFrom(entries, (each) => !core.has(each) && !allEntries.has(each)));
const nameOf = (/** @type {WasmSymbol} */ { name }, /** @type {number} */ place) =>
  `${name
    .replace(/bdg::|std::__2::|\(anonymous namespace\)::/g, '')
    .replace(/[^\w:]+/g, '_')
    .slice(0, 90)}.${place}`;

writeFileSync(
  'core.wasm',
  renamed(
    linked,
    functions.map((each, place) => [imported + place, nameOf(each, place)]),
  ),
);
for (const [index, { name }] of parts.entries()) {
  const isOwn = (/** @type {WasmSymbol} */ each) => reached.every((set, other) => set.has(each) === (other === index));
  writeFileSync(`${name}.txt`, functions.flatMap((each, place) => (isOwn(each) ? nameOf(each, place) : [])).join('\n'));
  const options = ['--enable-reference-types', '-g', '--no-placeholders', `--export-prefix=${name[0]}`];
  await binaryen('wasm-split', [
    'core.wasm',
    ...options,
    `--split-funcs=@${name}.txt`,
    '-o1',
    'core.wasm',
    '-o2',
    `${name}.wasm`,
  ]);
}

await Promise.all(
  ['core', ...Object.keys(PARTS)].map((name) => {
    const options = ['--low-memory-unused', '--zero-filled-memory', '--strip-target-features'];
    return binaryen('wasm-opt', [`${name}.wasm`, ...OPTIMISATIONS, ...options, '-o', `${name}.wasm`]);
  }),
);
