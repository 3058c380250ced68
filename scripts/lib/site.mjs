// Makes site/: the demo and the example pages, as a folder that any static host can serve under any path.
import { build } from 'esbuild';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, step } from './shell.mjs';

const CESIUM = 'node_modules/cesium/Build/Cesium/';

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
  copy(CESIUM, 'cesium');
  copy('node_modules/cesium/LICENSE.md', 'cesium/LICENSE.md');
  copy('node_modules/coi-serviceworker/coi-serviceworker.js', 'coi-serviceworker.js');
  copy('examples/tianjin-six.geojson');
  for (const name of ['index.html', 'icon.svg', 'service-worker.js']) copy(`examples/demo/${name}`, name);

  for (const name of readdirSync(join(root, 'examples'))) {
    const page = join('examples', name, 'index.html');
    if (name === 'demo' || !existsSync(join(root, page))) continue;
    copy(join('examples', name));
    // Many hosts will not serve a folder named node_modules.
    writeFileSync(join(site, page), readFileSync(join(root, page), 'utf8').replaceAll(CESIUM, 'cesium/'));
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
  return !/\.cjs$|dist[\\/]types$/.test(path);
}
