// A city in hills, made up in code: it needs no network.
import type { Grid, Ground, WorkOptions } from 'beidou-grid-wasm';
import { withDrawing } from '../storage.js';
import type { Source } from '../workspace.js';
import { makeBuildings } from './buildings.js';
import { lonLatOf, terrainAt } from './land.js';
import { CITY_ZONES } from './zones.js';

const ground: Ground = {
  height: (lonLat) => new Float64Array(lonLat.length / 2).map((_, i) => terrainAt(lonLat[2 * i], lonLat[2 * i + 1])),
  reference: 'ellipsoid',
};

export async function loadCity(grid: Grid, options: WorkOptions): Promise<Source> {
  const airspace = await withDrawing(grid, ground, async (empty) => {
    for (const zone of CITY_ZONES) await empty.add(zone, { signal: options.signal });
    // It would veil all else, so the map has only its outline until it is asked for.
    await empty.update('permitted', { visible: false });
    const file = JSON.stringify({ type: 'FeatureCollection', features: makeBuildings() });
    await empty.load(file, { ...options, group: 'buildings' });
  });
  const [[west, south], [east, north]] = [lonLatOf([-1600, -1200]), lonLatOf([3000, 1900])];
  return {
    name: 'city',
    airspace,
    ground,
    terrain: terrainAt,
    home: { west, south, east, north, bottom: 0, top: 200 },
    sampleRoute: [lonLatOf([-2400, -700]), lonLatOf([300, 350]), lonLatOf([3600, 900])],
  };
}
