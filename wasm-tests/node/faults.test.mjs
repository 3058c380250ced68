import assert from 'node:assert/strict';
import { syncBuiltinESMExports } from 'node:module';
import { afterEach, it } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import threads from 'node:worker_threads';
import { loadGrid } from '../../dist/index.js';
import { block, cameraAt, rectangle, refusal, settle } from './support.mjs';

/** Every worker made, and the code that the next ones run first. */
const workers = [];
let prelude = '';
threads.Worker = class extends threads.Worker {
  constructor(script, options) {
    super(prelude + script, options);
    workers.push(this);
  }
};
syncBuiltinESMExports();

let grid;
afterEach(() => {
  grid?.destroy();
  workers.length = 0;
  prelude = '';
});

/** 144 × 144 × 16 cells of level 7, which come in some dozens of tiles. */
const CELLS = 144 * 144 * 16;
async function airspaceOn(threading, threads = 1) {
  grid = await loadGrid({ threading, threads });
  const airspace = grid.createAirspace();
  await airspace.add({ ...block, id: 'a', geometry: rectangle(117, 39, 117.01, 39.01) });
  return airspace;
}

/** Has the workers make every cell. Rejects with what the view reports. */
async function countDrawn(airspace, onFrame = () => {}) {
  let failure;
  const onError = (error) => (failure = error);
  const view = airspace.createView({ style: 'cells', lod: { distances: { 7: 1e5 } }, budget: { cells: 1e6 }, onError });
  let frames = 0;
  await settle(view, cameraAt([117.005, 39.005, 3000]), () => {
    if (failure) throw failure;
    onFrame(frames++ === 0);
  });
  return view.stats.activeCells;
}

for (const threading of ['pthreads', 'worker']) {
  it(`${threading}: starts one worker, more when there is work, and ends them all`, async () => {
    const airspace = await airspaceOn(threading, 3);
    assert.equal(workers.length, 1);
    assert.equal(await countDrawn(airspace), CELLS);
    assert.equal(workers.length, 3);
    const exits = workers.map((worker) => new Promise((resolve) => worker.on('exit', resolve).ref()));
    grid.destroy();
    await Promise.all(exits);
  });

  it(`${threading}: rejects if its first worker fails, or never answers`, async () => {
    prelude = 'throw new Error("No entry");';
    await assert.rejects(loadGrid({ threading }), refusal('blocked', /No entry/));
    assert.equal(workers.length, 1);
    prelude = 'for (;;);';
    await assert.rejects(loadGrid({ threading, timeout: 500 }), refusal('timeout', /500 ms/));
  });
}

it('replaces a plain worker that dies, and runs its jobs again', async () => {
  const airspace = await airspaceOn('worker');
  assert.equal(await countDrawn(airspace, (isFirst) => isFirst && workers[0].terminate()), CELLS);
  assert.equal(workers.length, 2);
});

it('says so when plain workers keep dying, and still shows and finds the zone', async () => {
  const airspace = await airspaceOn('worker');
  prelude = 'throw new Error("Again");';
  await workers[0].terminate();
  await assert.rejects(countDrawn(airspace), refusal('worker-lost', /Again/));
  await checkCarriesOn(airspace);
});

it('says so when a pthread dies, and still shows and finds the zone', async () => {
  const airspace = await airspaceOn('pthreads');
  await workers[0].terminate();
  await assert.rejects(countDrawn(airspace), refusal('worker-lost', /loadGrid/));
  await checkCarriesOn(airspace);
});

async function checkCarriesOn(airspace) {
  const heard = [];
  const view = airspace.createView({ onError: (error) => heard.push(error.code) });
  for (let i = 0; i < 3; i++, await setImmediate()) {
    assert.equal(view.update(cameraAt([117.005, 39.005, 900])).tiles[0].zones[0].id, 'a');
  }
  assert.deepEqual(heard, ['worker-lost']);
  assert.deepEqual(airspace.zonesAt([117.005, 39.005, 50]), ['a']);
  assert.equal(await airspace.count('a', 7), CELLS);
}

it("does not hang on the allocator's lock of a dead pthread", async () => {
  // The allocator holds its lock while it grows the memory.
  prelude = 'WebAssembly.Memory.prototype.grow = () => process.exit();';
  const airspace = await airspaceOn('pthreads');
  const streams = Array.from({ length: 20 }, () => airspace.instances('a', 7)[Symbol.asyncIterator]());
  const ends = Promise.allSettled(streams.map((stream) => stream.next()));
  // This never returns to the event loop, so the module has no word of the death.
  assert.throws(() => {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline;) grid.allocatedBytes;
  }, refusal('crashed'));
  assert.ok((await ends).some(({ reason }) => reason?.code === 'crashed'));
  assert.throws(() => grid.encode([117, 39], 7), refusal('crashed', /loadGrid/));
  grid.destroy();

  prelude = '';
  assert.ok((await settle((await airspaceOn('pthreads')).createView(), cameraAt([117, 39, 900]))).tiles.length > 0);
});
