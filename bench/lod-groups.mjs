// LOD groups on a field of drones of 196, 40 and 4 triangles: what they save in drawing, and what choosing costs.
import assert from 'node:assert/strict';
import { loadGrid } from '../dist/index.js';
import { drone } from '../examples/viewer/meshes.js';
import { launchChromium } from '../scripts/lib/browser.mjs';
import { serve } from '../scripts/lib/serve.mjs';
import { root } from '../scripts/lib/shell.mjs';
import { CAMERA, field, SIZES } from './lod-groups/field.js';
import { PlainChooser } from './lod-groups/plain.mjs';
import { asCount, inTurn, rowOf } from './lib/measure.mjs';

const COUNTS = [1000, 10_000];
const VARIANTS = [SIZES, { ...SIZES, cullSize: 0 }];

const nameOf = (count, { cullSize }) => `${asCount(count)} meshes, cullSize ${cullSize}`;

/** Milliseconds for one update, by a camera that sways 20 m back and forth, so that levels do change. */
function timeUpdates(chooser, calls) {
  const cameras = Array.from({ length: calls }, (_, i) => ({
    ...CAMERA,
    position: CAMERA.position.with(2, -10 * (1 - Math.cos((2 * Math.PI * i) / 200))),
  }));
  const start = performance.now();
  for (const camera of cameras) chooser.update(camera);
  return (performance.now() - start) / calls;
}

export async function choosing(grid, count, sizes) {
  const [group, finest] = [{ ...drone, ...sizes }, { mesh: drone.mesh }].map((options) => grid.createLodGroup(options));
  for (const each of [group, finest]) each.setInstances(field(count));
  const [all] = finest.createView().update({ ...CAMERA, cull: false }).levels;
  const plain = new PlainChooser(Object.values(drone), Object.values(sizes), all, CAMERA.position);
  const choosers = [group.createView(), plain];
  assert.deepEqual(...choosers.map((chooser) => chooser.update(CAMERA).levels.map((level) => level.count)));

  const costs = await inTurn(...choosers.map((chooser) => () => timeUpdates(chooser, 2e6 / count)));
  return rowOf(`Choose levels: ${nameOf(count, sizes)}`, 'plain JavaScript', costs, { target: 2 });
}

async function drawing(page, count) {
  const measureAll = async ([count, variants]) => {
    const { measure } = await import('./frames.js');
    const frames = [];
    for (const sizes of variants) frames.push(await measure(count, sizes));
    return frames;
  };
  const rounds = [];
  while (rounds.length < 3) rounds.push(await page.evaluate(measureAll, [count, [...VARIANTS, null]]));

  return VARIANTS.flatMap((sizes, i) => {
    const costs = (name) => rounds.map((frames) => [frames[i][name], frames.at(-1)[name]]);
    const [[ours, theirs]] = costs('draws');
    const work = `Triangles: ${nameOf(count, sizes)}, in ${ours} draws`;
    return [
      rowOf(work, `finest mesh only, in ${theirs} draw`, costs('triangles'), { show: asCount }),
      rowOf(`Frame time: ${nameOf(count, sizes)}`, 'finest mesh only', costs('ms')),
    ];
  });
}

export default async function () {
  const rows = [];
  const grid = await loadGrid({ threads: 1 });
  for (const count of COUNTS) for (const sizes of VARIANTS) rows.push(await choosing(grid, count, sizes));
  grid.destroy();

  const server = await serve(root, { isolated: true });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}/bench/lod-groups/page.html`);
    for (const count of COUNTS) rows.push(...(await drawing(page, count)));
  } finally {
    await browser.close();
    server.close();
  }
  return rows;
}
