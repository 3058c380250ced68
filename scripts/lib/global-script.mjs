// Turns the chunks of an ES module build into classic scripts: one for the entry, and one for each `import()`.
import { build, transform } from 'esbuild';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * @param {import('esbuild').BuildOptions} options Of a build with one entry point.
 * @param {string} outdir
 */
export async function buildGlobalScript(options, outdir) {
  const { target } = options;
  /** @type {import('esbuild').BuildOptions & { write: false, metafile: true }} */
  const inMemory = { ...options, outdir, minify: true, write: false, metafile: true };
  const [result, loader] = await Promise.all([
    build({ ...inMemory, format: 'esm', splitting: true, chunkNames: '[hash]', entryNames: 'main' }),
    build({ ...inMemory, entryPoints: ['web/runtime/parts.global.ts'], globalName: 'loader' }),
  ]);
  const idOf = (/** @type {string} */ path) => `./${basename(path)}`;
  const chunks = new Map(Object.entries(result.metafile.outputs).map(([path, chunk]) => [idOf(path), chunk]));

  /** web/formats/kml.ts is `formats-kml`, and build:worker is `worker`. */
  const partName = (/** @type {string} */ id) =>
    chunks
      .get(id)
      ?.entryPoint?.replace(/^(web\/|build:|node_modules\/)|\.\w+$/g, '')
      .replace(/\W+/g, '-');

  /** @type {Map<string, string>} */
  const functions = new Map();
  await Promise.all(
    result.outputFiles.map(async ({ path, text }) => {
      const source = text.replace(/\bimport\("(\.\/\w+\.js)"\)/g, (_, id) => `importPart("${partName(id)}","${id}")`);
      const { code } = await transform(source, { format: 'cjs', target });
      functions.set(idOf(path), `"${idOf(path)}"(module,require,importPart){"use strict";${code}}`);
    }),
  );

  /** The chunk, and all that it imports statically. */
  function closureOf(/** @type {string} */ id) {
    const ids = new Set([id]);
    for (const next of ids) {
      for (const { path, kind } of chunks.get(next)?.imports ?? [])
        if (kind === 'import-statement') ids.add(idOf(path));
    }
    return [...ids];
  }
  const tableOf = (/** @type {string[]} */ ids) => `{${ids.map((id) => functions.get(id)).join()}}`;

  /** @type {(name: string, source: string) => Promise<void>} */
  const write = async (name, source) => {
    const { code } = await transform(source, { minify: true, target });
    writeFileSync(join(outdir, `beidou-grid.${name}.js`), code, { flag: 'wx' });
  };

  const entry = './main.js';
  const inMain = closureOf(entry);
  const main = `var BeidouGrid=(()=>{${loader.outputFiles[0].text}return loader.run("${entry}",${tableOf(inMain)})})();\n`;
  await write('global', main);
  for (const [id, { entryPoint }] of chunks) {
    if (!entryPoint || inMain.includes(id)) continue;
    const part = `document.currentScript.chunks=${tableOf(closureOf(id).filter((one) => !inMain.includes(one)))};\n`;
    await write(String(partName(id)), part);
  }
  return result;
}
