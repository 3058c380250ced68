import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import * as Cesium from 'cesium';
import { groundFromTerrain } from '../../dist/cesium.js';
import { loadGrid } from '../../dist/index.js';
import { cameraAt, refusal, settle } from './support.mjs';
import { BAND, circle, hills } from './terrains.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

/** A provider that lists its requests. `answer(level, x, y)` gives the terrain for a tile, or throws. */
function providerOf(answer, more) {
  const provider = new Cesium.CustomHeightmapTerrainProvider({ width: 65, height: 65, callback: () => undefined });
  let running = 0;
  return Object.assign(provider, more, {
    requests: [],
    mostAtOnce: 0,
    async requestTileGeometry(x, y, level) {
      provider.requests.push(`${level}/${x}/${y}`);
      provider.mostAtOnce = Math.max(provider.mostAtOnce, ++running);
      await new Promise(setImmediate);
      running--;
      const [heightAt, size] = [answer(level, x, y), 180 / 2 ** level];
      const buffer = Float32Array.from({ length: 65 * 65 }, (_, i) =>
        heightAt(size * (x + (i % 65) / 64) - 180, 90 - size * (y + Math.floor(i / 65) / 64)),
      );
      return new Cesium.HeightmapTerrainData({ buffer, width: 65, height: 65 });
    },
  });
}

const over = (terrain, options) => grid.createAirspace({ ground: groundFromTerrain(terrain, options) });
const groundOf = async (airspace, place) => (await airspace.toEllipsoid([[...place, 0]], 'ground'))[0][2];
const LHASA = [91.1, 29.65];

it('asks for each tile once, a few at a time, at the level that suits the spacing', async () => {
  for (const [spacing, level] of [
    [undefined, 14],
    [120, 12],
  ]) {
    const provider = providerOf(() => hills);
    const airspace = over(provider, { spacing });
    await Promise.all([0, 0.02, 0.04].map((shift) => airspace.add({ ...circle(117 + shift, 39, 3000), ...BAND })));
    assert.deepEqual([...new Set(provider.requests)], provider.requests);
    assert.ok(provider.requests.every((name) => name.startsWith(`${level}/`)) && provider.mostAtOnce <= 6);
    if (!spacing) assert.ok(Math.abs((await groundOf(airspace, [117.01, 39.01])) - hills(117.01, 39.01)) < 1);
  }
});

it('tries a tile again, and names one that keeps failing', async () => {
  let failures = 1;
  const once = providerOf(() => (failures-- > 0 ? assert.fail('busy') : () => 70));
  assert.equal(await groundOf(over(once), LHASA), 70);
  const broken = providerOf((level, x, y) =>
    `${level}/${x}/${y}` === '14/24676/5493' ? assert.fail('gone') : () => level,
  );
  await assert.rejects(groundOf(over(broken), LHASA), refusal('invalid-model', /14\/24676\/5493.*gone/));
  const offline = providerOf((level) => (level < 5 ? () => 0 : assert.fail('offline')));
  await assert.rejects(groundOf(over(offline), LHASA), refusal('invalid-model', /14\/24676\/5493.*offline/));
});

it('finds the real ground where the list of tiles is incomplete, and heeds one that is right', async () => {
  const answer = (level) => (level >= 12 ? assert.fail('refused') : () => (level < 5 ? 0 : 3650 + level - 11));
  const providers = [
    () => undefined,
    () => true,
    (x, y, level) => level === 0,
    (x, y, level) => level <= 9,
    (x, y, level) => level <= 11,
  ].map((getTileDataAvailable) => providerOf(answer, { getTileDataAvailable }));
  assert.deepEqual(
    await Promise.all(providers.map((provider) => groundOf(over(provider), LHASA))),
    Array(5).fill(3650),
  );
  assert.ok(providers[4].requests.every((name) => /^1[12]\//.test(name)));
});

it('waits for a promise, a Terrain or a scene', async () => {
  const provider = providerOf(() => () => 12);
  const later = () => setTimeout(5, provider);
  const scene = { terrainProvider: undefined, terrainProviderChanged: new Cesium.Event() };
  void later().then(() => scene.terrainProviderChanged.raiseEvent((scene.terrainProvider = provider)));
  const sources = [later(), new Cesium.Terrain(later()), scene, { scene }];
  assert.deepEqual(await Promise.all(sources.map((source) => groundOf(over(source), LHASA))), [12, 12, 12, 12]);
  await assert.rejects(groundOf(over(new Cesium.Terrain(Promise.reject(new Error('no token')))), LHASA), /no token/);
  assert.throws(() => groundFromTerrain(undefined), refusal('invalid-option', /viewer\.scene/));
});

it('draws a large zone on a few coarse tiles, which no query then trusts', async () => {
  const provider = providerOf((level) => () => (level === 14 ? 500 : 300));
  const airspace = over(provider);
  await airspace.add({ ...circle(117, 39, 200_000), ...BAND });
  assert.ok((await settle(airspace.createView(), cameraAt([117, 39, 2e6]))).tiles.length > 0);
  assert.ok(provider.requests.length > 0 && provider.requests.length < 200, `${provider.requests.length}`);
  const { offsets } = await airspace.zonesAtMany(Float64Array.of(117, 39, 499, 117, 39, 501), 3);
  assert.deepEqual([...offsets], [0, 0, 1]);
});
