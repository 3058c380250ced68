import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { block, cameraAt, onBothBuilds, rectangle, refusal, settle } from './support.mjs';

// No module in this process grows past 32 MB.
setFlagsFromString('--wasm-max-mem-pages=512');

function disc(vertices) {
  const corner = (angle) => [100 + 0.01 * Math.cos(angle), 20 + 0.01 * Math.sin(angle)];
  const ring = Array.from({ length: vertices }, (_, i) => corner((2 * Math.PI * i) / vertices));
  return { ...block, geometry: { type: 'Polygon', coordinates: [ring] } };
}

/** Adds ever smaller zones, until not even the smallest fits. */
async function fill(airspace) {
  for (const zone of [20_000, 1000, 50, 3].map(disc)) {
    await assert.rejects(async () => {
      for (;;) await airspace.add(zone);
    }, refusal('out-of-memory'));
  }
}

async function sum(batches, sizeOf) {
  let total = 0;
  for await (const batch of batches) total += sizeOf(batch);
  return total;
}

await onBothBuilds((grid) => {
  it('gives up the caches first, then refuses, and works again once there is room', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ ...block, id: 'a' });
    const view = airspace.createView({ style: 'cells' });
    await settle(view, cameraAt([117.00126, 39.00126, 500]));
    await settle(view, cameraAt([117.00126, 39.00126, 20_000]));
    assert.ok(view.stats.cachedCells >= 36 * 36 * 16);

    const ballast = grid.createAirspace();
    await fill(ballast);
    assert.equal(view.stats.cachedTiles, 0);
    const code = grid.encode([117, 39, 50], 7);
    assert.throws(() => grid.compact(Array(300_000).fill(code)), refusal('out-of-memory'));

    ballast.destroy();
    assert.deepEqual(grid.compact(Array(1000).fill(code)), [code]);
    await settle(view, cameraAt([117.00126, 39.00126, 500]));
    assert.equal(view.stats.activeCells, 36 * 36 * 16);
    airspace.destroy();
  });

  it('at the brink, gives the whole answer or refuses, and never shows an empty sky', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ ...block, id: 'a', geometry: rectangle(117, 39, 117.005, 39.005) });
    const parent = grid.encode([117, 39, 50], 5);
    const camera = cameraAt([117.0025, 39.0025, 700]);
    const calls = [
      () => airspace.count('a', 7),
      () => sum(airspace.instances('a', 7), (tile) => tile.count),
      () => sum(airspace.codes('a', 7), (codes) => codes.length),
      () => grid.uncompact([parent], 7).join(),
      () => grid.compact(grid.children(parent)).join(),
      () => airspace.zonesAt([117.001, 39.001, 50], { level: 7 }).join(),
      async () => {
        const view = airspace.createView({ style: 'cells', onError: refusal('out-of-memory') });
        try {
          for (let i = 0; i < 10; i++, await setImmediate()) assert.ok(view.update(camera).tiles.length > 0);
        } finally {
          view.destroy();
        }
      },
    ];
    const expected = [];
    for (const call of calls) expected.push(await call());

    const ballast = grid.createAirspace();
    await fill(ballast);
    const ids = ballast.zones.map(({ id }) => id);
    // Crumbs take up what is too little for a zone.
    const crumbs = [];
    for (const make of [() => grid.engine.native.createBatch(), () => airspace.native.volumeOf(0)]) {
      assert.throws(() => {
        for (;;) crumbs.push(make());
      }, refusal('out-of-memory'));
    }
    const removals = [...ids.map((id) => () => ballast.remove(id)), ...crumbs.map((crumb) => () => crumb.delete())];
    const outcomes = calls.map(() => new Set());
    // The smallest go first, so that each call meets a little less room than it needs.
    for (let count = 0; removals.length > 0; count = Math.ceil(Math.min(1.2 * count + 1, removals.length / 8))) {
      for (const remove of removals.splice(Math.max(removals.length - count, 0)).reverse()) remove();
      for (const [i, call] of calls.entries()) {
        try {
          assert.equal(await call(), expected[i]);
          outcomes[i].add('answered');
        } catch (error) {
          refusal('out-of-memory')(error);
          outcomes[i].add('refused');
        }
      }
    }
    assert.deepEqual(
      outcomes,
      calls.map(() => new Set(['refused', 'answered'])),
    );
    ballast.destroy();
    for (const [i, call] of calls.entries()) assert.equal(await call(), expected[i]);
    airspace.destroy();
  });
});
