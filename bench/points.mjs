import assert from 'node:assert/strict';
import { loadGrid } from '../dist/index.js';
import { finderOf } from './lib/flatbush.mjs';
import { buildingLimits, madeUpCity, realBytes, sequence } from './lib/footprints.mjs';
import { asRate, inTurn, rowOf, timed } from './lib/measure.mjs';
import { sample } from './lib/scenes.mjs';

const POINTS = 200_000;
const BASELINE = 'Flatbush with `point-in-polygon-hao`';

/** Each is near a zone taken at random, and under its top: a third or more are inside. */
function pointsAmong(zones) {
  const random = sequence(7);
  return Array.from({ length: POINTS }, () => {
    const { west, south, east, north, bottom, top } = zones[Math.floor(random() * zones.length)].bounds;
    const between = (low, high) => low + (high - low) * (1.2 * random() - 0.1);
    return [between(west, east), between(south, north), between(bottom, top)];
  });
}

async function compare(grid, name, bytes, zone, targets) {
  const airspace = grid.createAirspace();
  await airspace.load(bytes, { zone, skipInvalid: true });
  const points = pointsAmong(airspace.zones);
  const packed = Float64Array.from(points.flat());
  const find = finderOf(JSON.parse(bytes).features, zone);

  const found = {};
  const timeOf = (who, work) => async () => (await timed(async () => (found[who] = await work()))) / POINTS;
  const theirs = timeOf('theirs', () => points.reduce((sum, point) => sum + find(point).length, 0));
  const one = timeOf('one', () => points.reduce((sum, point) => sum + airspace.zonesAt(point).length, 0));
  const many = timeOf('many', async () => (await airspace.zonesAtMany(packed, 3)).ids.length);
  const costs = [await inTurn(one, theirs, 5), await inTurn(many, theirs, 5)];
  assert.ok(found.one === found.many && found.one > POINTS / 5 && Math.abs(found.one / found.theirs - 1) < 1e-3);
  airspace.destroy();
  return ['zonesAt', 'zonesAtMany'].map((call, i) =>
    rowOf(`\`${call}\` among ${name}, \`${grid.threading}\``, BASELINE, costs[i], { target: targets[i], show: asRate }),
  );
}

export default async function () {
  const newYork = realBytes('more/us-new-york-buildings.geojson.gz');
  const scenes = [
    ['100,000 made-up buildings', madeUpCity(100_000), buildingLimits, [2, 4]],
    ...(newYork ? [["New York's buildings", newYork, buildingLimits, [2, 4]]] : []),
    ['the six zones', sample, ({ lower, upper }) => ({ lower, upper, reference: 'ellipsoid' }), [1, 2]],
  ];
  const rows = [];
  for (const threading of ['pthreads', 'worker']) {
    const grid = await loadGrid({ threading });
    for (const scene of scenes) rows.push(...(await compare(grid, ...scene)));
    grid.destroy();
  }
  return rows;
}
