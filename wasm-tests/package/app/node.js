// Nothing is destroyed here, and a view is left with jobs in hand: the process must end all the same.
import * as core from 'beidou-grid-wasm';
import assert from 'node:assert/strict';
import { generate, seaLevel } from './tasks.js';

for (const threading of [undefined, 'worker']) {
  const { airspace, facts } = await generate(core, { threading });
  assert.deepEqual(facts, { threading: threading ?? 'pthreads', cells: 20_736, codes: 20_736, found: ['block'] });
  assert.equal(await seaLevel(airspace), 17);
  const camera = { position: [-2254e3, 4423e3, 3993e3], direction: [2254, -4423, -3993], up: [0, 0, 1] };
  airspace.createView().update({ ...camera, width: 9000, height: 9000, fovY: 2 });
}
console.log('done');
