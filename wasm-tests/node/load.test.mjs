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
    refusal('invalid-limit', /-5.*1 \(id "low"\)[^]*reference.*2 \(id "bare"\)/),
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
  const opener = setInterval(() => gate.splice(0).forEach((open) => open()), 1);
  await loading.finally(() => clearInterval(opener));
  assert.deepEqual((await loading).added.toSorted(), ['same', 'slow', 'taken-2']);
  assert.equal(airspace.get('taken').group, undefined);
  assert.ok((await airspace.count('same', 7)) > 0);
});

it('reports progress, lets other tasks run, and can be aborted', async () => {
  const airspace = grid.createAirspace();
  const data = file(...Array.from({ length: 10_000 }, (_, i) => feature(i, i)));
  const controller = new AbortController();
  const onProgress = (done) => done > 0 && setImmediate(() => controller.abort());
  await assert.rejects(airspace.load(data, { signal: controller.signal, onProgress }), refusal('aborted'));
  assert.deepEqual(airspace.zones, []);

  const seen = [];
  await airspace.load(data, { onProgress: (done, total) => seen.push(done / total) });
  assert.ok(seen.length > 2 && seen.at(-1) === 1);
  assert.deepEqual(
    seen,
    seen.toSorted((a, b) => a - b),
  );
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

it('leads a refusal with its cause, and keeps it short however many features are bad', async () => {
  const bad = Array.from({ length: 3000 }, (_, i) => feature(i, i, { upper: 100 + i, reference: undefined }));
  await assert.rejects(grid.createAirspace().load(file(feature('low', 0, { upper: -5 }), ...bad)), (error) => {
    assert.equal(error.code, 'missing-reference');
    assert.match(error.message, /^Nothing says what .* is measured from.*2997 more/);
    assert.ok(error.message.length < 600);
    assert.equal(error.features.length, 3001);
    return true;
  });
});

it("rejects a reload for a fault that is not the file's, even with skipInvalid, and keeps the zones", async () => {
  let isOffline = false;
  const height = (lonLat) => (isOffline ? assert.fail('offline') : new Float64Array(lonLat.length / 2));
  const airspace = grid.createAirspace({ ground: { height, reference: 'ellipsoid' } });
  const options = { group: 'g', skipInvalid: true };
  await airspace.load(file(feature('a', 0, { reference: 'ground' })), options);
  const moved = file(feature('a', 500, { reference: 'ground' }));
  await assert.rejects(airspace.load(moved, { ...options, zone: () => assert.fail('mine') }), /mine/);
  isOffline = true;
  await assert.rejects(airspace.load(moved, options), refusal('invalid-model', /offline/));
  assert.deepEqual(airspace.zonesAt([117.001, 39.001, 50]), ['a']);
  await assert.rejects(grid.createAirspace().load(moved, options), refusal('missing-ground'));
});

it('keeps the old version of a zone whose new one is skipped', async () => {
  const broken = { upper: 'high' };
  for (const [ids, kept] of [
    [['a', 'b', 'c'], ['b']],
    [['a', 'a', 'c'], ['a-2']],
    // Which of them the broken one was cannot be told.
    [[], ['g-1', 'g-2']],
  ]) {
    const airspace = grid.createAirspace();
    const load = (...features) => airspace.load(file(...features), { group: 'g', skipInvalid: true });
    const { added } = await load(feature(ids[0], 0), feature(ids[1], 1), feature(ids[2], 2));
    const result = await load(feature(ids[0], 0), feature(ids[1], 1, broken));
    assert.deepEqual([result.added, result.kept], [[added[0]], kept]);
    assert.deepEqual(airspace.zonesAt([117.005, 39.001, 50]), [added[1]]);
    assert.equal(airspace.zones.length, 1 + kept.length);
    await load(feature(ids[0], 0));
    assert.equal(airspace.zones.length, 1);
  }
});

it('gives every zone an id of its own, whatever is added and removed while a large file loads', async () => {
  const airspace = grid.createAirspace();
  const data = file(...Array.from({ length: 15_000 }, (_, i) => feature(`z${i}`, i % 9000)));
  await airspace.load(file(...data.features.slice(0, 7000)), { group: 'g' });
  const mine = [];
  let result;
  const loads = [airspace.load(data, { group: 'g' }), airspace.load(data)];
  Promise.all(loads).then((results) => (result = results));
  for (let i = 0; !result; i++, await new Promise(setImmediate)) {
    if (airspace.get(`z${i}`)) airspace.remove(`z${i}`);
    if (!airspace.get(`z${14_999 - i}`))
      mine.push(await airspace.add({ ...block, id: `z${14_999 - i}` }).catch(() => []));
  }
  const ids = [...mine.flat(), ...result[0].added, ...result[1].added];
  const removed = ids.filter((id) => !airspace.get(id));
  assert.ok(removed.every((id) => /^z\d{1,3}$/.test(id)));
  assert.equal(airspace.zones.length, new Set(ids).size - new Set(removed).size);
  for (const id of mine.flat()) assert.equal(airspace.get(id).sourceId, undefined);
  for (const { added } of result) {
    for (const place of [8500, 14_999])
      assert.ok(airspace.zonesAt([117.001 + 0.004 * (place % 9000), 39.001]).includes(added[place]));
  }
});

it('refuses an option or a change that it does not know, by name', async () => {
  const airspace = grid.createAirspace();
  const id = await airspace.add(block);
  const route = {
    positions: [
      [117, 39, 9],
      [117.1, 39, 9],
    ],
    reference: 'ellipsoid',
  };
  const corridor = await airspace.addRoute({ ...route, horizontalMargin: 5, verticalMargin: 5 });
  const typo = { fliter: 1 };
  for (const call of [
    () => grid.createAirspace(typo),
    () => airspace.load(file(), typo),
    () => airspace.add(block, typo),
    () => airspace.update(id, typo),
    () => airspace.update(corridor, typo),
    () => airspace.update(id, {}, typo),
    () => airspace.count(id, 5, typo),
    () => airspace.codes(id, 5, typo)[Symbol.asyncIterator]().next(),
    () => airspace.instances(id, 5, typo)[Symbol.asyncIterator]().next(),
    () => airspace.zonesAt([117, 39], typo),
    () => airspace.zonesAtMany(new Float64Array(2), 2, typo),
    () => airspace.checkRoute(route, typo),
  ]) {
    await assert.rejects(async () => call(), refusal('invalid-option', /"fliter"/), String(call));
  }
  await airspace.update(id, { ...airspace.get(id), color: 'blue' });
});

it('tells of each step once, with all that it changed', async () => {
  const airspace = grid.createAirspace();
  const heard = [];
  const stop = airspace.onChange((change) => heard.push([change, airspace.zones.length]));
  await airspace.load(file(feature('a', 0), feature('b', 1)), { group: 'g' });
  await airspace.load(file(feature('b', 5), feature('c', 2)), { group: 'g' });
  await airspace.update('b', { visible: false, upper: 300 });
  await assert.rejects(airspace.update('b', { upper: -1 }));
  airspace.remove('c');
  stop();
  airspace.remove('b');
  const step = (added, changed, removed, zones) => [{ added, changed, removed }, zones];
  assert.deepEqual(heard, [
    step(['a', 'b'], [], [], 2),
    step(['c'], ['b'], ['a'], 2),
    step([], ['b'], [], 2),
    step([], [], ['c'], 1),
  ]);
});
