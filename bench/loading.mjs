import { loadGrid } from '../dist/index.js';
import { asMemory, asTime, median, rowOf, timed } from './lib/measure.mjs';
import { country, realFile, sameLimits, sieve } from './lib/scenes.mjs';

/** Of parsed JSON: the time, the WASM memory kept, and the longest that a timer had to wait. */
async function load(grid, data, options) {
  const airspace = grid.createAirspace({ ground: { height: 20, reference: 'ellipsoid' } });
  const before = grid.allocatedBytes;
  let [last, stall] = [performance.now(), 0];
  const tick = () => ([last, stall] = [performance.now(), Math.max(stall, performance.now() - last)]);
  const timer = setInterval(tick, 1);
  const time = await timed(() => airspace.load(data, options));
  tick();
  clearInterval(timer);
  const memory = grid.allocatedBytes - before;
  airspace.destroy();
  return { time, memory, stall };
}

async function growth(grid, name, once, tenfold, options) {
  const rounds = [];
  while (rounds.length < 4) rounds.push([await load(grid, tenfold, options), await load(grid, once, options)]);
  rounds.shift();
  const costs = (key) => rounds.map(([large, small]) => [large[key], 10 * small[key]]);
  const [large, small] = [0, 1].map((side) => asTime(median(rounds.map((round) => round[side].stall))));
  return [
    rowOf(`\`load\` of ten times ${name}`, 'ten loads of it', costs('time')),
    rowOf('… memory', 'ten times', costs('memory'), { show: asMemory }),
    { work: '… longest task, of it and of ten times', ours: `${small}, ${large}` },
  ];
}

const tenfold = (file) => ({ ...file, features: Array(10).fill(file.features).flat() });

export default async function () {
  const grid = await loadGrid();
  const rows = [
    ...(await growth(grid, 'the zones (10,000)', country(10_000), country(100_000))),
    ...(await growth(grid, 'the vertices of one polygon (416,517)', sieve(416_517), sieve(4_165_170))),
  ];
  const [zones, exclusion] = ['lv-uas-zones.geojson.gz', 'lv-a3-exclusion.geojson.gz'].map(realFile);
  if (!zones) return rows;
  return [
    ...rows,
    ...(await growth(grid, "Latvia's 785 volumes", zones, tenfold(zones))),
    ...(await growth(grid, "Latvia's 5,872 exclusion areas", exclusion, tenfold(exclusion), sameLimits)),
  ];
}
