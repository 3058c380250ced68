import { setTimeout } from 'node:timers/promises';
import { loadGrid } from '../dist/index.js';
import { baselineTimePerCell } from './lib/baseline.js';
import { flightIntoZoneA, STRESS_OPTIONS } from './lib/flight.js';
import { asCount, asMemory, asTime, inTurn, median, quantile, rounded, rowOf, timed } from './lib/measure.mjs';
import { cameraAt, country, realFile, sameLimits, sample, settle, sieve } from './lib/scenes.mjs';

/** Updates at 60 frames a second, and returns the milliseconds that each took. */
async function fly(view, cameras, onFrame = () => {}) {
  const times = [];
  for (const camera of cameras) {
    const start = performance.now();
    view.update(camera);
    times.push(performance.now() - start);
    onFrame();
    await setTimeout(start + 1000 / 60 - performance.now());
  }
  return times;
}

async function tenFlights(grid) {
  const airspace = grid.createAirspace();
  await airspace.load(sample);
  const view = airspace.createView(STRESS_OPTIONS);
  const cameras = flightIntoZoneA(40).map((frame) => cameraAt(...frame));
  const [costs, peaks, settling] = [[], [], []];
  baselineTimePerCell();
  for (let flight = 0; flight < 10; flight++) {
    let peak = 0;
    const times = await fly(view, cameras.slice(0, -20), () => (peak = Math.max(peak, grid.allocatedBytes)));
    settling.push(await timed(() => settle(view, cameras.at(-1))));
    costs.push([quantile(times, 0.95), 150_000 * baselineTimePerCell()]);
    peaks.push(peak);
  }
  const { activeCells, activeCellsByLevel, cachedCells, cacheHits, generatedTiles } = view.stats;
  airspace.destroy();
  return [
    rowOf('`update` in a flight into zone A, 95th percentile', 'plain JavaScript generating 150,000 cells', costs, {
      target: 2,
    }),
    {
      work: '… active and cached cells at the end',
      ours: `${asCount(activeCells)} (${asCount(activeCellsByLevel[7])} of level 7), ${asCount(cachedCells)}`,
    },
    { work: '… cache hits and tiles made, in ten flights', ours: `${cacheHits}, ${generatedTiles}` },
    { work: '… from the last move until settled, with the 120 ms of rest', ours: asTime(median(settling)) },
    { work: '… peak memory in flights 1, 2 and 10', ours: [0, 1, 9].map((i) => asMemory(peaks[i])).join(', ') },
  ];
}

async function manyZones(grid) {
  const cameras = Array.from({ length: 120 }, (_, i) =>
    cameraAt([116.96 + i / 1500, 38.96, 2000], [116.96 + i / 1500, 38.98, 0]),
  );
  const among = async (zones) => {
    const airspace = grid.createAirspace();
    await airspace.load(country(zones));
    const view = airspace.createView();
    return {
      airspace,
      view,
      meanTime: async () => (await fly(view, cameras)).reduce((a, b) => a + b) / cameras.length,
    };
  };
  const [many, few] = [await among(10_000), await among(1000)];
  const costs = await inTurn(many.meanTime, few.meanTime, 5);

  const overview = (i) => cameraAt([111 + i / 100, 31, 3.5e6]);
  const first = await timed(() => many.view.update(overview(0)));
  const { tiles } = await settle(many.view, overview(0));
  const moving = quantile(
    await fly(
      many.view,
      cameras.map((_, i) => overview(i)),
    ),
    0.95,
  );
  for (const { airspace } of [many, few]) airspace.destroy();
  return [
    rowOf('`update` over one city of 10,000 zones', 'of 1,000', costs, { target: 0.5 }),
    {
      work: '… all of them in view: tiles (at most 100), first `update`, 95th percentile after',
      ours: `${tiles.length}, ${asTime(first)}, ${asTime(moving)}`,
    },
  ];
}

async function hugePolygon(grid) {
  const real = realFile('lv-a3-exclusion.geojson.gz');
  const airspace = grid.createAirspace();
  await airspace.load(real ?? sieve(416_517), sameLimits);
  const rows = [];
  for (const style of ['shell', 'cells']) {
    const view = airspace.createView({ style, deferWhileMoving: { levels: [] } });
    const cameras = Array.from({ length: 240 }, (_, i) =>
      cameraAt([24.3 + i / 20_000, 56.8, 400], [24.305 + i / 20_000, 56.8, 0]),
    );
    const settling = await timed(() => settle(view, cameras[0]));
    const levelSeven = [];
    const times = await fly(view, cameras, () => levelSeven.push(view.stats.activeCellsByLevel[7] ?? 0));
    rows.push({
      work: `Flying over ${real ? "Latvia's" : 'a made-up'} polygon of 416,517 vertices, \`${style}\`: until settled, \`update\` at the 95th percentile, instances of level 7`,
      ours: `${asTime(settling)}, ${asTime(quantile(times, 0.95))}, ${rounded(median(levelSeven))}`,
    });
  }
  return rows;
}

export default async function () {
  const grid = await loadGrid();
  return [...(await tenFlights(grid)), ...(await manyZones(grid)), ...(await hugePolygon(grid))];
}
