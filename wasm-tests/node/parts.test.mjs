// Some of the module is fetched only when a call needs it. Each such call must work as the very first.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { loadGrid } from '../../dist/index.js';

const ring = (size) =>
  [
    [0, 0],
    [size, 0],
    [size, size],
    [0, size],
    [0, 0],
  ].map(([x, y]) => [117 + x, 39 + y]);
const zone = { geometry: { type: 'Polygon', coordinates: [ring(0.01)] }, lower: 0, upper: 100, reference: 'ellipsoid' };
const [west, east] = [
  [116.99, 39.005, 50],
  [117.02, 39.005, 50],
];
const route = { positions: [west, east], reference: 'ellipsoid', horizontalMargin: 5, verticalMargin: 5 };
const times = ['2026-01-01T10:00Z', '2026-01-01T10:05Z'];
const line = JSON.stringify({ type: 'LineString', coordinates: route.positions });

/** Long enough to be scanned on a worker. */
const file = JSON.stringify({
  type: 'FeatureCollection',
  features: Array.from({ length: 1000 }, () => ({
    type: 'Feature',
    properties: { lower: 0, upper: 9 },
    geometry: zone.geometry,
  })),
});

const [lon, lat] = [117.005, 39.005].map((degrees) => (degrees * Math.PI) / 180);
const up = [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)];
const position = up.map((each, axis) => each * (axis < 2 ? 6_389_600 : 6_346_850));
const camera = { position, direction: up.map((each) => -each), up: [0, 0, 1], fovY: 1, width: 800, height: 600 };

/** The workers need the part too. */
async function isDrawn(airspace, id) {
  const view = airspace.createView({ level: 6, filter: (each) => each.id === id });
  while (!view.update(camera).settled) await setTimeout(1);
  let cells = 0;
  for await (const { count } of airspace.instances(id, 6)) cells += count;
  return cells > 0 && cells === (await airspace.count(id, 6)) && view.update(camera).tiles.length > 0;
}

const CALLS = {
  load: async (airspace) => (await airspace.load(file, { reference: 'ellipsoid' })).added.length === 1000,
  readRoutes: async (airspace) => (await airspace.readRoutes(line, { reference: 'ellipsoid' })).length === 1,
  writeRoute: async (airspace) => (await airspace.writeRoute(route, 'geojson')).size > 0,
  addRoute: async (airspace) => isDrawn(airspace, await airspace.addRoute(route)),
  addCells: async (airspace, grid) =>
    isDrawn(airspace, await airspace.addCells({ codes: [grid.encode([117.005, 39.005, 50], 5)] })),
  addCombined: async (airspace) => isDrawn(airspace, await airspace.addCombined({ include: ['a'] })),
  checkRoute: async (airspace) => (await airspace.checkRoute(route)).length === 2,
  planRoute: async (airspace) => {
    const request = { from: west, to: east, lower: 20, upper: 80, reference: 'ellipsoid' };
    return (await airspace.planRoute(request)).positions.length > 2;
  },
  codes: async (airspace) => (await airspace.codes('a', 5)[Symbol.asyncIterator]().next()).value.length > 0,
  volume: async (airspace) => (await airspace.volume('a')) > 9e7,
  overlaps: async (airspace) => (await airspace.overlaps()).length === 1,
  monitor: async (airspace) =>
    Boolean(await airspace.monitor({ positions: new Float64Array(west), reference: 'ellipsoid' })),
  occupancy: async (airspace) => (await airspace.occupancy({ ...route, times }, 5)).codes.length > 0,
  'export of a buffered line': async (airspace) => {
    await airspace.add({ ...zone, geometry: JSON.parse(line), radius: 20 });
    return (await airspace.export('kml')).size > 0;
  },
};

async function withAirspace(threading, work) {
  const grid = await loadGrid({ threading, threads: 2 });
  try {
    const airspace = grid.createAirspace({ geoid: 0, ground: { height: 0, reference: 'ellipsoid' } });
    for (const id of ['a', 'b']) await airspace.add({ ...zone, id });
    return await work(airspace, grid);
  } finally {
    grid.destroy();
  }
}

for (const threading of ['pthreads', 'worker']) {
  describe(`the first call of a grid (${threading})`, () => {
    for (const [name, call] of Object.entries(CALLS))
      test(name, async () => assert.equal(await withAirspace(threading, call), true));

    test('load of a saved corridor', async () => {
      const saved = await withAirspace(threading, async (airspace) => {
        await airspace.addRoute({ ...route, id: 'corridor' });
        return airspace.export('geojson', { filter: ({ id }) => id === 'corridor' });
      });
      await withAirspace(threading, async (airspace) => {
        await airspace.load(saved);
        assert.equal(await isDrawn(airspace, 'corridor'), true);
      });
    });

    test('takes its arguments as they are at the call', () =>
      withAirspace(threading, async (airspace) => {
        const reused = structuredClone(route);
        const checking = airspace.checkRoute(reused);
        for (const position of reused.positions) position[1] += 1;
        assert.equal((await checking).length, 2);
      }));

    test('can be aborted while it fetches, and the next goes on', () =>
      withAirspace(threading, async (airspace) => {
        const controller = new AbortController();
        const first = airspace.checkRoute(route, { signal: controller.signal });
        controller.abort();
        await assert.rejects(first, { code: 'aborted' });
        assert.equal(await CALLS.checkRoute(airspace), true);
      }));
  });
}
