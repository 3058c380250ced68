import assert from 'node:assert/strict';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadGrid } from '../dist/index.js';
import { countFree, isValid, nearestFinder, overlapCounter } from './lib/analysis-baselines.mjs';
import { buildingLimits, madeUpCity, realBytes, sequence } from './lib/footprints.mjs';
import { asCount, inTurn, rowOf, timed } from './lib/measure.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Of a degree, at the made-up city. */
const METRES = [86_560, 111_017];
const REFERENCE = { reference: 'ellipsoid' };

function polygonAround(random, [lon, lat], metres, corners) {
  const ring = Array.from({ length: corners }, (_, i) => {
    const [angle, reach] = [(2 * Math.PI * i) / corners, metres * (1 + (3 / corners) * random())];
    return [lon + (reach * Math.cos(angle)) / METRES[0], lat + (reach * Math.sin(angle)) / METRES[1]];
  });
  return { type: 'Polygon', coordinates: [[...ring, ring[0]]] };
}

async function addAll(airspace, zones) {
  const features = zones.map(({ geometry, lower, upper }) => ({
    type: 'Feature',
    geometry,
    properties: { lower, upper },
  }));
  return (
    await airspace.load({ type: 'FeatureCollection', features }, { zone: (limits) => ({ ...limits, ...REFERENCE }) })
  ).added;
}

/** Buildings, and a hundredth as many no-fly zones. */
async function cityOf(grid, buildings) {
  const random = sequence(buildings + 1);
  const side = 40 * Math.sqrt(buildings);
  const anyPlace = () => [117 + (side * random()) / METRES[0], 39 + (side * random()) / METRES[1]];
  const zones = [
    ...JSON.parse(madeUpCity(buildings)).features.map(({ geometry, properties }) => ({
      geometry,
      ...buildingLimits(properties),
    })),
    ...Array.from({ length: buildings / 100 }, () => ({
      geometry: polygonAround(random, anyPlace(), 30 + 120 * random() ** 2, 24),
      lower: 0,
      upper: 60 + 240 * random(),
    })),
  ];
  const airspace = grid.createAirspace();
  const centre = [117 + side / 2 / METRES[0], 39 + side / 2 / METRES[1]];
  const permitted = { geometry: polygonAround(random, centre, 0.7 * side, 60), lower: 0, upper: 120, ...REFERENCE };
  return { airspace, zones, ids: await addAll(airspace, zones), permitted, random, anyPlace };
}

/** `ours` and `theirs` give results that `check` compares. */
async function timesOf(ours, theirs, check) {
  const results = [];
  const timeOf = (work, place) => () => {
    collectGarbage(); // Neither pays for the other's.
    return timed(async () => (results[place] = await work()));
  };
  const costs = await inTurn(timeOf(ours, 0), timeOf(theirs, 1), 5);
  check(...results);
  return costs;
}

function assertClose(share) {
  return (ours, theirs) => assert.ok(Math.abs(ours / theirs - 1) <= share, `${ours} and ${theirs}`);
}

async function counting(grid, buildings) {
  const { airspace, zones, ids, permitted } = await cityOf(grid, buildings);
  const free = await airspace.addCombined({
    include: [await airspace.add({ ...permitted, role: 'keep-in' })],
    exclude: ids,
  });
  const against = (byWord) =>
    timesOf(
      () => airspace.count(free, 7),
      () => countFree(permitted, zones, byWord),
      assertClose(1e-4),
    );
  const costs = [await against(false), await against(true)];
  airspace.destroy();
  return costs;
}

/** The baseline has each corridor as a rectangle. */
async function monitoring(grid, buildings) {
  const { airspace, zones, random, anyPlace } = await cityOf(grid, buildings);
  for (let i = 0; i < buildings / 200; i++) {
    const [[lon, lat], angle, height] = [anyPlace(), 7 * random(), 70 + 50 * random()];
    const at = (along, aside) => [
      lon + (along * Math.cos(angle) - aside * Math.sin(angle)) / METRES[0],
      lat + (along * Math.sin(angle) + aside * Math.cos(angle)) / METRES[1],
    ];
    await airspace.addRoute({
      positions: [0, 2000].map((along) => [...at(along, 0), height]),
      horizontalMargin: 10,
      verticalMargin: 5,
      ...REFERENCE,
    });
    const ring = [at(-10, -10), at(2010, -10), at(2010, 10), at(-10, 10), at(-10, -10)];
    zones.push({ geometry: { coordinates: [ring] }, lower: height - 5, upper: height + 5 });
  }
  const fleet = Array.from({ length: buildings / 10 }, () => [7 * random(), 5 + 15 * random()]);
  const positions = Float64Array.from(fleet.flatMap(() => [...anyPlace(), 40 + 80 * random()]));
  const velocities = Float32Array.from(
    fleet.flatMap(([angle, speed]) => [speed * Math.cos(angle), speed * Math.sin(angle), 0]),
  );
  const find = nearestFinder(zones, METRES, 500);
  const sumOf = (distances) => distances.reduce((sum, metres) => sum + metres, 0);
  const against = (more, options) =>
    timesOf(
      async () => sumOf((await airspace.monitor({ positions, ...REFERENCE, ...more }, options)).distance),
      () => sumOf(find(positions)),
      assertClose(5e-3),
    );
  const costs = [await against({}), await against({ velocities }, { separation: { horizontal: 50, vertical: 15 } })];
  airspace.destroy();
  return costs;
}

/** As many zones as a small country has, of 20 to 200 corners and many sizes. */
function madeUpCountry(count) {
  const random = sequence(count);
  const side = 9000 * Math.sqrt(count);
  return Array.from({ length: count }, () => {
    const centre = [110 + (side * random()) / METRES[0], 35 + (side * random()) / METRES[1]];
    const lower = 120 * Math.floor(2 * random());
    return {
      geometry: polygonAround(random, centre, 500 + 15_000 * random() ** 4, 20 + Math.floor(180 * random())),
      lower,
      upper: lower + 120 * Math.ceil(3 * random()),
    };
  });
}

async function overlapping(grid, zones) {
  const airspace = grid.createAirspace();
  await addAll(airspace, zones);
  const costs = await timesOf(async () => (await airspace.overlaps()).length, overlapCounter(zones), assertClose(2e-3));
  airspace.destroy();
  return costs;
}

function latvia() {
  const bytes = realBytes('lv-uas-zones.geojson.gz');
  return (
    bytes &&
    JSON.parse(bytes)
      .features.map(({ geometry, properties: { lower, upper } }) => ({ geometry, lower, upper }))
      .filter((zone) => zone.lower < zone.upper && isValid(zone))
  );
}

function growth(work, small, large) {
  const costs = large.map(([ours], i) => [ours, 10 * small[i][0]]);
  return rowOf(work, 'ten times that of a tenth the size', costs, { target: 1 });
}

export default async function () {
  const grid = await loadGrid();
  const rows = [];
  const counts = [await counting(grid, 10_000), await counting(grid, 100_000)];
  const count = '`count` of the free airspace over 100,000 buildings, level 7';
  rows.push(
    rowOf(count, 'a scanline that fills a bit for each column and layer', counts[1][0], { target: 10 }),
    rowOf(count, "the same, writing a column's bits at once", counts[1][1]),
    growth(count, counts[0][0], counts[1][0]),
  );

  const ticks = [await monitoring(grid, 10_000), await monitoring(grid, 100_000)];
  const monitor = '`monitor`, 10,000 aircraft among 100,000 buildings, 1,000 zones and 500 corridors';
  const nearest = 'Flatbush and distances to edges, the nearest zone alone';
  rows.push(
    rowOf(monitor, nearest, ticks[1][0], { target: 3 }),
    rowOf('The same, with velocities and `separation`', nearest, ticks[1][1]),
    growth('The same', ticks[0][1], ticks[1][1]),
  );

  const countries = [madeUpCountry(785), madeUpCountry(7850), latvia()].filter(Boolean);
  const pairs = [];
  for (const zones of countries) pairs.push(await overlapping(grid, zones));
  const nameOf = (i) =>
    `\`overlaps\` of ${asCount(countries[i].length)} ${i < 2 ? 'made-up zones' : 'volumes in Latvia that `jsts` takes'}`;
  for (const i of [0, 2]) if (pairs[i]) rows.push(rowOf(nameOf(i), 'Flatbush with `jsts`', pairs[i], { target: 10 }));
  rows.push(growth(nameOf(1), pairs[0], pairs[1]));
  grid.destroy();
  return rows;
}
