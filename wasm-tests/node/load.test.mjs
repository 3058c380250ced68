import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { block, cameraAt, rectangle, refusal, settle } from './support.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

function feature(id, place, properties) {
  const west = 117 + 0.004 * place;
  const geometry = rectangle(west, 39, west + 0.002, 39.002);
  return { type: 'Feature', id, geometry, properties: { lower: 0, upper: 120, reference: 'ellipsoid', ...properties } };
}
const file = (...features) => ({ type: 'FeatureCollection', features });

it('keeps the ids that are unique, and makes the others from them', async () => {
  const airspace = grid.createAirspace();
  await airspace.add({ ...block, id: 'b' });
  const { added } = await airspace.load(file(...['a', 'a', 'a-2', 'b', 7, undefined].map((id, i) => feature(id, i))));
  assert.deepEqual(added, ['a', 'a-3', 'a-2', 'b-2', '7', 'zone-5']);
  assert.equal(airspace.get('a-3').sourceId, 'a');
});

it('loads all or nothing, and names every bad feature', async () => {
  const airspace = grid.createAirspace();
  const data = file(feature('good', 0), feature('low', 1, { upper: -5 }), feature('bare', 2, { reference: undefined }));
  const before = grid.allocatedBytes;
  await assert.rejects(
    airspace.load(data),
    refusal('invalid-limit', /1 \(id "low"\).*-5[^]*2 \(id "bare"\).*reference/),
  );
  assert.deepEqual(airspace.zones, []);
  assert.ok(grid.allocatedBytes - before < 200);

  const { added, skipped } = await airspace.load(data, { skipInvalid: true, reference: 'ellipsoid' });
  assert.deepEqual(added, ['good', 'bare']);
  assert.deepEqual(
    skipped.map(({ index, id, code }) => [index, id, code]),
    [[1, 'low', 'invalid-limit']],
  );
});

it('replaces a group in one step, and keeps the tiles of what did not change', async () => {
  const airspace = grid.createAirspace();
  await airspace.add({ ...block, id: 'other' });
  await airspace.load(file(feature('same', 1), feature('taller', 2), feature('gone', 3)), { group: 'server' });
  const view = airspace.createView();
  const camera = cameraAt([117.008, 39, 3000]);
  const keysOf = ({ tiles }, id) => tiles.filter(({ zones }) => zones[0].id === id).map(({ key }) => key);
  const before = await settle(view, camera);

  const next = file(feature('new', 4), feature('taller', 2, { upper: 300 }), feature('same', 1, { color: 'blue' }));
  await airspace.load(next, { group: 'server' });
  const ids = ['other', 'same', 'taller', 'new'];
  const later = await settle(view, camera, (frame) => ids.forEach((id) => assert.notDeepEqual(keysOf(frame, id), [])));
  assert.deepEqual(
    airspace.zones.map(({ id }) => id),
    ids,
  );
  assert.deepEqual(keysOf(later, 'same'), keysOf(before, 'same'));
  assert.notDeepEqual(keysOf(later, 'taller'), keysOf(before, 'taller'));
  assert.deepEqual(keysOf(later, 'gone'), []);
});

it('copes with changes that overtake it', async () => {
  const gate = [];
  const height = (lonLat) => new Promise((resolve) => gate.push(() => resolve(new Float64Array(lonLat.length / 2))));
  const airspace = grid.createAirspace({ ground: { height, reference: 'ellipsoid' } });
  await airspace.load(file(feature('same', 0)), { group: 'g' });
  const data = file(feature('same', 0), feature('taken', 1), feature('slow', 2, { reference: 'ground' }));
  const loading = airspace.load(data, { group: 'g' });
  while (gate.length === 0) await new Promise(setImmediate);
  airspace.remove('same');
  await airspace.add({ ...block, id: 'taken' });
  gate[0]();
  assert.deepEqual((await loading).added.toSorted(), ['same', 'slow', 'taken-2']);
  assert.equal(airspace.get('taken').group, undefined);
  assert.ok((await airspace.count('same', 7)) > 0);
});

it('reports progress, lets other tasks run, and can be aborted', async () => {
  const airspace = grid.createAirspace();
  const data = file(...Array.from({ length: 10_000 }, (_, i) => feature(i, i)));
  const controller = new AbortController();
  const onProgress = (done) => done === 10 && setImmediate(() => controller.abort());
  await assert.rejects(airspace.load(data, { signal: controller.signal, onProgress }), refusal('aborted'));
  assert.deepEqual(airspace.zones, []);

  const seen = [];
  await airspace.load(file(...data.features.slice(0, 3)), { onProgress: (...counts) => seen.push(counts.join('/')) });
  assert.deepEqual(seen, ['1/3', '2/3', '3/3']);
});

it('refuses what is past its limits', async () => {
  const airspace = grid.createAirspace();
  const one = feature('a', 0);
  const crowd = { type: 'FeatureCollection', features: Array(200_001).fill(one) };
  await assert.rejects(airspace.load(crowd), refusal('too-large', /200000/));
  const geometry = { type: 'Polygon', coordinates: [Array(1_000_001).fill([0, 0])] };
  await assert.rejects(airspace.load(file(...Array(5).fill({ ...one, geometry }))), refusal('too-large', /5000000/));
});

it('reads a polygon that is too long for one step, and can be aborted within it', async () => {
  const airspace = grid.createAirspace();
  const plain = rectangle(117, 39, 117.01, 39.01);
  const [corners] = plain.coordinates;
  const ring = corners.slice(0, 4).flatMap((from, side) => {
    const to = corners[(side + 1) % 4];
    return Array.from({ length: 10_000 }, (_, i) =>
      from.map((start, axis) => start + ((to[axis] - start) * i) / 10_000),
    );
  });
  const [hole] = rectangle(117.004, 39.004, 117.006, 39.006).coordinates;
  const zoneOf = (outer) => ({ ...block, geometry: { type: 'Polygon', coordinates: [outer, hole] } });
  const [long, short] = [await airspace.add(zoneOf(ring)), await airspace.add(zoneOf(corners))];
  assert.equal(await airspace.count(long, 8), await airspace.count(short, 8));

  const controller = new AbortController();
  const adding = airspace.add(zoneOf(ring), { signal: controller.signal });
  controller.abort();
  await assert.rejects(adding, refusal('aborted'));
  assert.equal(airspace.zones.length, 2);
});

it('knows a zone with no unique id by its shape, when others come and go before it', async () => {
  for (const id of [undefined, 'repeated']) {
    const airspace = grid.createAirspace();
    const load = async (...places) =>
      (await airspace.load(file(...places.map((place) => feature(id, place))), { group: 'g' })).added;
    const [, first, second, third] = await load(0, 1, 2, 3);
    for (const hidden of [first, third]) await airspace.update(hidden, { visible: false });
    const ids = await load(0, 4, 2, 3);
    assert.deepEqual(ids.slice(2), [second, third]);
    assert.deepEqual(
      ids.map((each) => airspace.get(each).visible),
      [true, true, true, false],
    );
    assert.deepEqual(await load(3, 2), [third, second]);
    assert.equal(airspace.zones.length, 2);
  }
});

it('leaves a copy of a zone out of its group', async () => {
  const airspace = grid.createAirspace();
  await airspace.load(file(feature('a', 0)), { group: 'g' });
  await airspace.add({ ...airspace.get('a'), id: 'mine' });
  await airspace.load(file(), { group: 'g' });
  assert.deepEqual(
    airspace.zones.map(({ id }) => id),
    ['mine'],
  );
});

it('loses no zone over its colour', async () => {
  const airspace = grid.createAirspace();
  await airspace.load(file(...['FF0000', '红色', 'none', ' Blue '].map((color, i) => feature(i, i, { color }))));
  assert.deepEqual(
    airspace.zones.map(({ color }) => color),
    ['#FF0000', undefined, undefined, 'Blue'],
  );
});

it('finds the unit and the reference in a limit, whatever their names', async () => {
  const airspace = grid.createAirspace({ geoid: 30 });
  const uppers = [
    { value: 400, unit: 'ft', altitudeReference: 'MSL' },
    { value: 400, measure: 'feet', type: 'AMSL' },
  ];
  const flat = feature(2, 2, { upper: 400, unitOfMeasure: 'ft', upperType: 'AMSL' });
  await airspace.load(file(flat, ...uppers.map((upper, i) => feature(i, i, { upper }))));
  for (const { upper } of airspace.zones) assert.deepEqual(upper, { height: 121.92, reference: 'msl' });
});

it('loads nothing if an option is wrong, or a callback throws', async () => {
  const airspace = grid.createAirspace();
  const data = file(feature('a', 0));
  await assert.rejects(airspace.load(data, { signal: new AbortController() }), refusal('invalid-option'));
  await assert.rejects(airspace.load(data, { onProgress: true }), refusal('invalid-option'));
  await assert.rejects(airspace.load(data, { onProgress: () => assert.fail('mine') }), /mine/);
  assert.deepEqual(airspace.zones, []);
});
