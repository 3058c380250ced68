import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadGrid } from '../dist/index.js';
import { loadWithFlatbush } from './lib/flatbush.mjs';
import { buildingLimits, madeUpCity, realBytes } from './lib/footprints.mjs';
import { asMemory, asTime, inTurn, median, rowOf, timed } from './lib/measure.mjs';
import { sameLimits, sieve } from './lib/scenes.mjs';

const BASELINE = 'decoding, `JSON.parse` and Flatbush';
const LEVEL_GROUND = { ground: { height: 20, reference: 'ellipsoid' }, geoid: 20 };

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Of JavaScript and WASM together, once the garbage has gone. */
async function bytesInUse(grid) {
  for (let i = 0; i < 3; i++, await setTimeout(20)) collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers + grid.allocatedBytes;
}

/** `files` is a list of [bytes, options]. */
async function loadAll(grid, files) {
  const airspace = grid.createAirspace(LEVEL_GROUND);
  for (const [bytes, options] of files) await airspace.load(bytes, options);
  return airspace;
}

/** The time, and the longest that a timer had to wait. */
async function timeOurs(grid, files) {
  collectGarbage();
  let [last, stall, airspace] = [performance.now(), 0];
  const tick = () => ([last, stall] = [performance.now(), Math.max(stall, performance.now() - last)]);
  const timer = setInterval(tick, 1);
  const time = await timed(async () => (airspace = await loadAll(grid, files)));
  tick();
  clearInterval(timer);
  airspace.destroy();
  return { time, stall };
}

async function bytesWith(grid, load) {
  const loaded = await load();
  const bytes = await bytesInUse(grid);
  loaded.destroy?.();
  return bytes;
}

/** What earlier work left can outlive a collection, so the lesser of the readings before and after is the zero. */
async function kept(grid, load) {
  const [before, held, after] = [await bytesInUse(grid), await bytesWith(grid, load), await bytesInUse(grid)];
  return held - Math.min(before, after);
}

async function compare(grid, name, files) {
  const theirs = () => files.map(([bytes]) => loadWithFlatbush(bytes));
  const stalls = [];
  const ours = async () => {
    const { time, stall } = await timeOurs(grid, files);
    stalls.push(stall);
    return time;
  };
  const times = await inTurn(ours, () => collectGarbage() ?? timed(theirs), 5);
  const rows = [
    rowOf(`\`load\` of ${name}, \`${grid.threading}\``, BASELINE, times, { target: 2 }),
    { work: '… its longest task, with garbage collection', ours: asTime(median(stalls)) },
  ];
  if (grid.threading === 'pthreads') return rows;
  const memory = [await kept(grid, () => loadAll(grid, files)), await kept(grid, theirs)];
  return [...rows, rowOf('… the memory that it keeps', 'the same', [memory], { target: 2, show: asMemory })];
}

async function growth(grid, name, once, tenfold) {
  const time = async (file) => (await timeOurs(grid, [file])).time;
  const costs = await inTurn(
    () => time(tenfold),
    async () => 10 * (await time(once)),
    3,
  );
  return rowOf(`\`load\` of ten times ${name}`, 'ten loads', costs);
}

export default async function () {
  const asBuildings = (bytes) => [bytes, { zone: buildingLimits, skipInvalid: true }];
  const asPolygon = (vertices) => [Buffer.from(JSON.stringify(sieve(vertices)))];
  const city = asBuildings(madeUpCity(100_000));
  const scenes = [['100,000 made-up buildings', [city]]];
  if (process.env.BDG_DATA) {
    const latvia = [[realBytes('lv-uas-zones.geojson.gz')], [realBytes('lv-a3-exclusion.geojson.gz'), sameLimits]];
    scenes.push(["New York's buildings", [asBuildings(realBytes('more/us-new-york-buildings.geojson.gz'))]]);
    scenes.push(["Latvia's two files", latvia]);
  }
  const rows = [];
  for (const threading of ['pthreads', 'worker']) {
    const grid = await loadGrid({ threading });
    for (const [name, files] of scenes) rows.push(...(await compare(grid, name, files)));
    if (threading === 'worker') {
      rows.push(await growth(grid, '10,000 buildings', asBuildings(madeUpCity(10_000)), city));
      rows.push(await growth(grid, 'a polygon of 400,000 vertices', asPolygon(400_000), asPolygon(4_000_000)));
    }
    grid.destroy();
  }
  return rows;
}
