// Makes site/: the demo and the example pages, as a folder that any static host can serve under any path.
import { build } from 'esbuild';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, step } from './shell.mjs';

/** What the pages load from node_modules, a name that many hosts will not serve: where it goes, and its licence. */
const LIBRARIES = [
  ['cesium/Build/Cesium/', 'cesium/', 'cesium/LICENSE.md'],
  ['maplibre-gl/dist/', 'maplibre-gl/', 'maplibre-gl/LICENSE.txt'],
  ['three/build/', 'three/', 'three/LICENSE'],
  ['three/examples/jsm/controls/', 'three/controls/'],
];

/**
 * Needs dist/. Returns the folder.
 * @param {string} [site]
 */
export async function buildSite(site = join(root, 'site')) {
  step('Building the site');
  rmSync(site, { recursive: true, force: true });
  /** @type {(from: string, to?: string) => void} */
  const copy = (from, to = from) => cpSync(join(root, from), join(site, to), { recursive: true, filter: isServed });

  copy('dist');
  for (const [from, to, licence] of LIBRARIES) {
    copy(`node_modules/${from}`, to);
    if (licence) copy(`node_modules/${licence}`, licence);
  }
  copy('node_modules/coi-serviceworker/coi-serviceworker.js', 'coi-serviceworker.js');
  copy('examples/tianjin-six.geojson');
  copy('examples/language.js');
  for (const name of ['index.html', 'icon.svg', 'service-worker.js']) copy(`examples/demo/${name}`, name);

  for (const name of readdirSync(join(root, 'examples'))) {
    const page = join('examples', name, 'index.html');
    if (name === 'demo' || !existsSync(join(root, page))) continue;
    copy(join('examples', name));
    const text = readFileSync(join(root, page), 'utf8');
    writeFileSync(
      join(site, page),
      LIBRARIES.reduce((all, [from, to]) => all.replaceAll(`node_modules/${from}`, to), text),
    );
  }

  await build({
    absWorkingDir: root,
    entryPoints: ['examples/demo/main.ts', 'examples/demo/style.css'],
    outdir: site,
    // The page's import map finds these, so the demo runs the very files that users get.
    external: ['beidou-grid-wasm', 'cesium'],
    tsconfigRaw: {},
    bundle: true,
    splitting: true,
    format: 'esm',
    target: ['es2022', 'safari16.4'],
    minify: true,
    sourcemap: true,
  });
  return site;
}

/** @param {string} path */
function isServed(path) {
  return !/\.cjs$|\.mjs\.map$|-dev\.mjs$|dist[\\/]types$/.test(path);
}
