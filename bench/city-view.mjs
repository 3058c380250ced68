import { setTimeout } from 'node:timers/promises';
import { loadGrid } from '../dist/index.js';
import { city, cityCamera } from './lib/city.js';
import { inPage } from './lib/in-page.mjs';
import { asMemory, asTime, inTurn, median, rowOf } from './lib/measure.mjs';
import { cameraAt } from './lib/scenes.mjs';

/** With a new view, at 60 frames a second: a rest at the overview, the way down, and a rest in the street. */
async function flyDown(airspace) {
  const start = performance.now();
  const view = airspace.createView();
  const creation = performance.now() - start;
  const times = [];
  for (let frame = -20; frame < 160; frame++) {
    const camera = cameraAt(...cityCamera(Math.min(Math.max(frame / 120, 0), 1)));
    const start = performance.now();
    view.update(camera);
    times.push(performance.now() - start);
    await setTimeout(Math.max(16 - times.at(-1), 0));
  }
  view.destroy();
  return { creation, mean: times.reduce((a, b) => a + b) / times.length, worst: Math.max(...times) };
}

export async function flights(threading) {
  const grid = await loadGrid({ threading });
  const [many, few] = [grid.createAirspace(), grid.createAirspace()];
  await many.load(city(100_000));
  await few.load(city(10_000));
  const pairs = await inTurn(
    () => flyDown(many),
    () => flyDown(few),
    3,
  );
  grid.destroy();
  const costs = (key) => pairs.map((pair) => pair.map((side) => side[key]));
  const work = `\`update\` in a flight down to a street, 100,000 buildings, \`${threading}\`: mean`;
  return [
    rowOf(work, '10,000', costs('mean'), { target: 0.5 }),
    rowOf('… worst (at most 16 ms)', '10,000', costs('worst'), { target: 0.5 }),
    { work: '… `createView`', ours: asTime(median(pairs.map(([{ creation }]) => creation))) },
  ];
}

export async function inCesium() {
  const { time, peak, frames, drawCalls } = await inPage('city-page', 'drawCity', 100_000);
  const row = (work, costs, options) => rowOf(work, 'a `Primitive`', costs, options);
  return [
    row('From the bytes of 100,000 buildings to a settled picture in Cesium', [time], { target: 20 }),
    row('… peak memory, JavaScript and WASM', [peak], { target: 10, show: asMemory }),
    row('… a frame of the overview', frames[0], { target: 2 }),
    row('… a frame of a street', frames[1], { target: 2 }),
    { work: '… draw calls of each (at most 200)', ours: drawCalls.join(', ') },
  ];
}

export default async function () {
  return [...(await flights('pthreads')), ...(await flights('worker')), ...(await inCesium())];
}
