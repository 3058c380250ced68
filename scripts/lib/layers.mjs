// Holds src/ to its layout: a folder includes only itself and those before it, and a name means one thing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cppFiles, root, stop } from './shell.mjs';

/** The table in docs/architecture.md is the one statement of that order. */
function layers() {
  const manual = readFileSync(join(root, 'docs/architecture.md'), 'utf8');
  return Array.from(manual.matchAll(/^\| `src\/(\w+)\/`/gm), ([, folder]) => folder);
}

export function checkLayers() {
  const order = layers();
  const faults = cppFiles(/\.(h|cpp)$/, ['src']).flatMap((file) => {
    const own = order.indexOf(file.split('/')[1]);
    if (own < 0) return [`${file} is in no folder that docs/architecture.md lists.`];
    return Array.from(readFileSync(join(root, file), 'utf8').matchAll(/^#include "(([^"/]+)\/[^"]+)"/gm))
      .filter(([, , folder]) => !order.slice(0, own + 1).includes(folder))
      .map(([, header]) => `${file} includes ${header}, from a later folder.`);
  });
  if (faults.length > 0) stop(faults.join('\n'));
}

/** The linker would take the code of one for both, in silence. */
export function checkTypesAreDefinedOnce() {
  /** @type {Map<string, string>} */
  const homes = new Map();
  for (const file of cppFiles(/\.h$/, ['src'])) {
    const source = readFileSync(join(root, file), 'utf8');
    for (const [, name] of source.matchAll(/^(?:struct|class|enum class) (\w+)(?: final)? [:{]/gm)) {
      if ((homes.get(name) ?? file) !== file) stop(`${homes.get(name)} and ${file} both define ${name}.`);
      homes.set(name, file);
    }
  }
}
