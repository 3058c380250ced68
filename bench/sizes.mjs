import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { openStage } from '../wasm-tests/browser/support.mjs';
import { asCount } from './lib/measure.mjs';

/** In the page: runs the README's first example, or the same on another renderer. Gives our files that it fetched. */
async function fetchedBy(renderer) {
  /* global grid */
  const airspace = grid.createAirspace();
  const geometry = { type: 'Point', coordinates: [117.17, 39.07] };
  const reference = renderer === 'none' ? 'ellipsoid' : 'msl';
  await airspace.add({ id: 'stadium', geometry, radius: 500, lower: 0, upper: 120, reference });
  if (renderer === 'own') await new BeidouGrid.GridViewer(document.createElement('canvas'), airspace).settled();
  const paths = performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname);
  return paths.filter((path) => path.startsWith('/dist/'));
}

async function row(work, renderer, { isolated, most } = {}) {
  const { run, close } = await openStage({ isolated, build: 'Cesium' });
  const paths = await run(fetchedBy, renderer).finally(close);
  const bytes = paths.reduce(
    (sum, path) => sum + gzipSync(readFileSync(new URL(`..${path}`, import.meta.url))).length,
    0,
  );
  const limit = most && { against: `the limit: ${most} KB`, ratios: [(1000 * most) / bytes], target: 1 };
  return { work, ours: `${asCount(Math.round(bytes / 1000))} KB`, ...limit };
}

export default async function () {
  return [
    await row('Gzipped download of a Cesium page with script tags', 'none', { most: 330 }),
    await row('… if it is isolated', 'none', { isolated: true }),
    await row("The README's first example, with its piece of the geoid", 'cesium', { most: 400 }),
    await row('… in MapLibre, three.js or the viewer', 'own'),
  ];
}
