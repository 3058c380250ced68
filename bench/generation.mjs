import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { loadGrid } from '../dist/index.js';
import { compile } from '../scripts/lib/toolchain.mjs';
import { countByScanline } from './lib/analysis-baselines.mjs';
import { baselineTimePerCell } from './lib/baseline.js';
import { asMemory, asRate, inTurn, rowOf, timed } from './lib/measure.mjs';
import { rectangle, sample } from './lib/scenes.mjs';

function kernel() {
  const output = execFileSync(process.execPath, [join(compile('worker', ['kernel-bench']), 'kernel-bench.cjs')]);
  const costs = String(output)
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
  return rowOf('The generation kernel', '`memset`', costs.slice(1), { target: 0.65, show: asRate });
}

async function stream(airspace, id, onTile = () => {}) {
  let cells = 0;
  const time = await timed(async () => {
    for await (const tile of airspace.instances(id, 7)) onTile((cells += tile.matrices.length / 16));
  });
  return time / cells;
}

async function instances(threading, threads, target) {
  const grid = await loadGrid({ threading, threads });
  const airspace = grid.createAirspace();
  await airspace.load(sample);
  const costs = await inTurn(() => stream(airspace, 'A'), baselineTimePerCell);
  grid.destroy();
  const work = `\`instances()\` of zone A, \`${threading}\`, ${threads} thread${threads > 1 ? 's' : ''}`;
  return rowOf(work, 'plain JavaScript', costs, { target, show: asRate });
}

async function counting() {
  const grid = await loadGrid();
  const airspace = grid.createAirspace();
  await airspace.load(sample);
  const zones = JSON.parse(sample).features.map(({ geometry, properties }) => ({ geometry, ...properties }));
  const totals = [];
  const timeOf = (side, count) => async () => {
    totals[side] = 0;
    const time = await timed(async () => {
      for (let round = 0; round < 50; round++)
        for (const [i, zone] of zones.entries()) totals[side] += await count(i, zone);
    });
    return time / 50;
  };
  const ours = timeOf(0, (i) => airspace.count(airspace.zones[i].id, 7));
  const costs = await inTurn(
    ours,
    timeOf(1, (_, zone) => countByScanline(zone)),
  );
  assert.ok(Math.abs(totals[1] / totals[0] - 1) < 0.01, String(totals));
  grid.destroy();
  return rowOf('`count` of the six zones, 71 million cells', 'a JavaScript scanline', costs, { target: 2 });
}

async function tenTimesTheCells() {
  const grid = await loadGrid();
  const airspace = grid.createAirspace();
  const add = (width) =>
    airspace.add({ geometry: rectangle(117, 39, 117 + width, 39.02), lower: 0, upper: 1000, reference: 'ellipsoid' });
  const [few, many] = [await add(0.02), await add(0.2)];
  const peak = async (id) => {
    let most = 0;
    await stream(airspace, id, () => (most = Math.max(most, grid.allocatedBytes)));
    return most;
  };
  const times = await inTurn(
    () => stream(airspace, many),
    () => stream(airspace, few),
    5,
  );
  const peaks = await inTurn(
    () => peak(many),
    () => peak(few),
    3,
  );
  grid.destroy();
  return [
    rowOf('`instances()` of 109 million cells', 'of a tenth', times, { show: asRate }),
    rowOf('… its peak memory', 'of a tenth', peaks, { show: asMemory }),
  ];
}

/** The targets are for the default on two cores, which is one thread. */
export default async function () {
  return [
    kernel(),
    await instances('pthreads', 1, 3),
    await instances('pthreads', 2),
    await instances('worker', 1, 3),
    await counting(),
    ...(await tenTimesTheCells()),
  ];
}
