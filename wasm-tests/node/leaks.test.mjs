import assert from 'node:assert/strict';
import { it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { assertLeaksNothing, block, cameraAt, onBothBuilds, refusal, sample, settle } from './support.mjs';

await onBothBuilds((grid) => {
  it('would notice a leak of eight bytes a round', async () => {
    const airspace = grid.createAirspace();
    await airspace.add(block);
    const kept = [];
    await assert.rejects(
      assertLeaksNothing(grid, () => kept.push(airspace.native.volumeOf(0))),
      /rose with each round/,
    );
    for (const handle of kept) handle.delete();
    airspace.destroy();
  });

  it('keeps nothing of small, empty and refused calls', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ ...block, id: 'a' });
    const view = airspace.createView();
    const code = grid.encode([117, 39, 50], 7);
    const refused = (call) => () => assert.rejects(async () => call(), { name: 'GridError' });
    const calls = [
      () => grid.decode(code),
      () => grid.neighbors(code),
      () => grid.union([code], []),
      () => grid.compact([]),
      () => grid.encodeMany(new Float64Array(0), 7, 3),
      () => airspace.zonesAt([117.001, 39.001, 50], { level: 7 }),
      () => airspace.count('a', 3),
      () => view.pick({ origin: [1, 2, 3], direction: [0, 0, 1] }),
      () => grid.createAirspace().destroy(),
      async () => airspace.remove(await airspace.add(block)),
      refused(() => grid.decode('Not a code, and long enough to need the heap')),
      refused(() => grid.compact([code, 'N50?'])),
      refused(() => grid.encode([117, 99], 7)),
      refused(() => airspace.add({ ...block, upper: -1 })),
      refused(() => airspace.count('a', 11)),
      refused(() => airspace.createView({ level: 0 })),
    ];
    await assertLeaksNothing(grid, async () => {
      for (let i = 0; i < 600 * calls.length; i++) await calls[i % calls.length]();
    });
    airspace.destroy();
  });

  it('keeps nothing of airspaces, views and streams that end in mid-generation', async () => {
    const camera = cameraAt([117.14, 39.05, 2500], [117.14, 39.12, 0]);
    async function round(i) {
      const airspace = grid.createAirspace();
      const { added } = await airspace.load(sample);
      const view = airspace.createView({ style: i % 2 ? 'cells' : 'shell' });
      if (i % 10 < 2) await settle(view, camera);
      else view.update(camera);
      await airspace.instances(added[0], 7)[Symbol.asyncIterator]().next();
      await airspace.codes(added[0], 7)[Symbol.asyncIterator]().next();
      airspace.destroy();
    }
    await assertLeaksNothing(grid, async () => {
      for (let i = 0; i < 10; i++) await round(i);
    });
  });

  it('refuses use after destroy, ends what was under way, and lets destroy be called twice', async () => {
    const doomed = await loadGrid({ threading: grid.threading });
    const airspace = doomed.createAirspace({ ground: { height: () => new Promise(() => {}), reference: 'ellipsoid' } });
    const { added } = await airspace.load(sample);
    const view = airspace.createView();
    const underWay = [
      airspace.add({ ...block, reference: 'ground' }),
      // Its first tile may be ready at once, but it cannot reach its end without letting other tasks run.
      (async () => {
        for await (const tile of airspace.instances(added[0], 9)) assert.ok(tile.count > 0);
      })(),
    ].map((promise) => assert.rejects(promise, refusal('destroyed')));
    for (const thing of [doomed, doomed, airspace, view]) thing.destroy();
    await Promise.all(underWay);

    for (const call of [
      () => doomed.encode([117, 39], 7),
      () => doomed.allocatedBytes,
      () => doomed.createAirspace(),
    ]) {
      assert.throws(call, refusal('destroyed', /Grid/));
    }
    for (const call of [() => airspace.zones, () => airspace.zonesAt([117, 39]), () => airspace.createView()]) {
      assert.throws(call, refusal('destroyed', /Airspace/));
    }
    await assert.rejects(airspace.count(added[0], 7), refusal('destroyed', /Airspace/));
    for (const call of [() => view.update(cameraAt([117, 39, 900])), () => view.stats, () => view.setOptions({})]) {
      assert.throws(call, refusal('destroyed', /View/));
    }
  });
});
