// Which zones a view shows, and where.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { cameraAt, onBothBuilds, rectangle, refusal, sample, settle, toEarthFixed } from './support.mjs';

const square = (half, lon = 117, lat = 39) => rectangle(lon - half, lat - half, lon + half, lat + half);
const box = (id, half, upper, more) => ({
  id,
  geometry: square(half),
  lower: 0,
  upper,
  reference: 'ellipsoid',
  ...more,
});
const rayOf = ({ position, direction }) => ({ origin: position, direction });
const idsOf = ({ tiles }) => [...new Set(tiles.flatMap(({ zones }) => zones.map(({ id }) => id)))].sort();
const down = cameraAt([117.00003, 39.00003, 2000]);

/** Squares of 20 m, 43 m apart. */
function town(count, limits) {
  const features = Array.from({ length: count }, (_, i) => ({
    type: 'Feature',
    id: `b${i}`,
    properties: limits,
    geometry: square(0.0001, 117 + (i % 15) * 0.0005, 39 + Math.floor(i / 15) * 0.0005),
  }));
  return { type: 'FeatureCollection', features };
}

/** The heights of the middles of a frame's roofs. */
function roofHeights({ tiles }) {
  return tiles.flatMap(({ count, matrices, origin }) =>
    Array.from({ length: count }, (_, i) => matrices.subarray(16 * i, 16 * i + 16)).flatMap((m) => {
      const middle = origin.map((value, axis) => value + m[12 + axis]);
      const radius = Math.hypot(...middle);
      if ((m[8] * middle[0] + m[9] * middle[1] + m[10] * middle[2]) / radius < 0.9) return [];
      const lat = Math.atan(middle[2] / Math.hypot(middle[0], middle[1]) / (1 - 0.00669438)) * (180 / Math.PI);
      return radius - Math.hypot(...toEarthFixed([117, lat, 0]));
    }),
  );
}

await onBothBuilds((grid) => {
  async function airspaceOf(...zones) {
    const airspace = grid.createAirspace();
    for (const zone of zones) await airspace.add(zone);
    return airspace;
  }

  it('draws a combination without a member that lets aircraft in, outside its hours', async () => {
    const active = [{ start: '2027-03-01T09:00Z', end: '2027-03-01T10:00Z' }];
    const airspace = await airspaceOf(box('all', 0.002, 100), box('open', 0.003, 200, { role: 'keep-in', active }));
    await airspace.addCombined({ id: 'closed', include: ['all'], exclude: ['open'] });
    await airspace.addCombined({ id: 'permitted', include: ['open'] });
    const view = airspace.createView({ filter: ({ include }) => Boolean(include) });
    for (const [hour, id] of [
      ['08', 'closed'],
      ['09', 'permitted'],
      ['11', 'closed'],
    ]) {
      view.setOptions({ time: `2027-03-01T${hour}:30Z` });
      await settle(view, down);
      assert.deepEqual(idsOf(view.update(down)), [id]);
      assert.deepEqual(
        view.pickAll(rayOf(down)).map(({ zoneId }) => zoneId),
        [id],
      );
    }
    airspace.destroy();
  });

  it('draws and picks only what the filter keeps, as zones come and change', async () => {
    const airspace = await airspaceOf(box('a', 0.002, 300, { name: 'keep' }), box('b', 0.001, 200));
    const errors = [];
    const filter = ({ name }) => (name === 'throw' ? assert.fail('in the filter') : name === 'keep');
    const view = airspace.createView({ filter, onError: (error) => errors.push(error.message) });
    const shown = () => [idsOf(view.update(down)), view.pickAll(rayOf(down)).map(({ zoneId }) => zoneId)];
    assert.deepEqual(shown(), [['a'], ['a']]);
    await airspace.update('a', { name: 'drop' });
    await airspace.add(box('c', 0.003, 100, { name: 'keep' }));
    assert.deepEqual(shown(), [['c'], ['c']]);
    await airspace.update('b', { name: 'throw' });
    assert.deepEqual([shown()[0], errors], [['b', 'c'], ['The filter threw: in the filter']]);
    assert.throws(() => view.setOptions({ filter: 'a' }), refusal('invalid-option', /filter/));
    assert.throws(() => view.setOptions({ filter: undefined, selected: [1] }), refusal('invalid-option', /selected/));
    assert.deepEqual(shown()[0], ['b', 'c']);
    view.setOptions({ filter: undefined });
    assert.deepEqual(shown()[1], ['a', 'b', 'c']);
  });

  it('marks the tiles of a selected building, and of no other', async () => {
    const airspace = grid.createAirspace();
    await airspace.load(town(225, { lower: 0, upper: 30, reference: 'ellipsoid' }));
    const view = airspace.createView({ selected: ['b17', 'nobody'] });
    const selected = ({ tiles }) => idsOf({ tiles: tiles.filter(({ uniforms }) => uniforms[4] & 2) });
    assert.deepEqual(selected(await settle(view, down)), ['b17']);
    view.setOptions({ selected: 'b3' });
    assert.deepEqual(selected(view.update(down)), ['b3']);
  });

  it('draws with a coarser level what the finer one draws, as far as it may', async () => {
    const airspace = grid.createAirspace();
    await airspace.load(sample);
    const camera = cameraAt([117.14, 39.05, 7000], [117.14, 39.12, 0]);
    const counts = [];
    for (const level of [7, 6]) {
      const view = airspace.createView({ level });
      await settle(view, camera);
      counts.push(view.stats.activeCellsByLevel[6]);
    }
    assert.ok(counts[1] > 0.5 * counts[0], `${counts}`);
  });

  it('picks the cell of the slice, through the wall before it', async () => {
    const view = (await airspaceOf(box('a', 0.002, 300))).createView({ slice: 100 });
    const target = [117.00003, 39.00003, 100];
    const cell = view.pick(rayOf(cameraAt([117, 38.99, 400], target)));
    assert.deepEqual([cell.code, cell.zoneId], [grid.encode(target, 7), 'a']);
  });

  it('picks the floor of an unlimited zone from above, and nothing in the sky over its walls', async () => {
    const view = (await airspaceOf(box('a', 0.002, Infinity))).createView();
    view.update(down);
    assert.equal(view.pick(rayOf(down)).code, grid.encode([117.00003, 39.00003, 1], 7));
    assert.equal(view.pick(rayOf(cameraAt([117, 38.9, 5000], [117, 39, 5000]))), undefined);
  });

  it('gives a cell of the empty grid to the zone that reaches into it', async () => {
    const airspace = await airspaceOf(
      box('a', 0.002, 3000),
      box('low', 0.0005, 20, { geometry: square(0.001, 117.01) }),
    );
    const view = airspace.createView({ lattice: { height: 120, level: 6 } });
    const picks = (lon) => view.pickAll(rayOf(cameraAt([lon, 39.0001, 500]))).map(({ zoneId, code }) => [zoneId, code]);
    assert.deepEqual(picks(117.0001), [['a', grid.encode([117.0001, 39.0001, 120], 6)]]);
    assert.deepEqual(picks(117.0101), [
      [undefined, grid.encode([117.0101, 39.0001, 120], 6)],
      ['low', grid.encode([117.0101, 39.0001, 19], 7)],
    ]);
    for (const height of [130, 2e7]) {
      const { tiles } = await settle(view, cameraAt([180, 87, height]));
      assert.ok(
        tiles.some(({ zones, count }) => zones.length === 0 && count < 3000),
        `${tiles.map(({ count }) => count)}`,
      );
    }
  });

  it('draws a keep-in zone by the cells that it fills', async () => {
    const geometry = { type: 'Point', coordinates: [117, 39] };
    const airspace = await airspaceOf(box('in', 0, 50, { geometry, radius: 150, role: 'keep-in' }));
    const options = { lod: { distances: { 7: 1e5 } } };
    const cells = airspace.createView({ ...options, style: 'cells' });
    await settle(cells, down);
    const filled = await airspace.count('in', 7, { containment: 'inside' });
    assert.deepEqual(cells.stats.activeCellsByLevel, { 7: filled });
    const { tiles } = await settle(airspace.createView(options), down);
    let level = 0;
    for (const { lattice } of tiles) {
      for (let i = 0; i < lattice.length; i += 8)
        if ((lattice[i + 7] & 3) === 2) level += Math.abs(lattice[i + 2] * lattice[i + 3]);
    }
    assert.equal((level / 2) * 6, filled);
  });

  it('fetches the ground that a load left, draws on it, and tells of a model that fails', async () => {
    let isOffline = false;
    const height = async (lonLat) => {
      await setTimeout(1);
      if (isOffline) throw new Error('offline');
      return Array.from({ length: lonLat.length / 2 }, (_, i) => 1000 + 100 * Math.sin(lonLat[2 * i + 1] * 20));
    };
    const airspace = grid.createAirspace({ ground: { height, reference: 'ellipsoid' } });
    const limits = { lower: 0, upper: 120, reference: 'ground' };
    await airspace.add({ ...limits, id: 'wide', geometry: square(3, 112) });
    await airspace.load(town(100, limits));
    const errors = [];
    const view = airspace.createView({ onError: ({ code }) => errors.push(code) });
    for (const [lon, lat] of [
      [114, 41],
      [117.002, 39.001],
    ]) {
      const top = 1120 + 100 * Math.sin(lat * 20);
      const camera = cameraAt([lon, lat, top + 200]);
      const roofs = roofHeights(await settle(view, camera));
      assert.ok(roofs.some((roof) => Math.abs(roof - top) < 12) && Math.max(...roofs) < 1800, `${Math.max(...roofs)}`);
      assert.ok(Math.abs(view.pick(rayOf(camera)).top - top) < 12);
    }
    isOffline = true;
    assert.ok((await settle(view, cameraAt([110, 37, 2000]))).tiles.length > 0);
    assert.deepEqual(errors, ['invalid-model']);
  });
});
