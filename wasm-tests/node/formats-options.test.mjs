import gcoord from 'gcoord';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  ellipsoid,
  feature,
  gridError,
  ground,
  limits,
  msl,
  point,
  readAll,
  readOne,
  readVolumes,
  triangle,
} from '../fixtures/formats/support.mjs';

test('a zone holds only what something gave it, and shares the geometry', async () => {
  const zone = await readOne({ ...feature(limits), id: 'a' });
  assert.deepEqual(zone, { geometry: triangle, lower: ground(0), upper: ground(120), properties: limits });
  assert.equal(zone.geometry, triangle);
});

test('the zone function supplies what is missing or unreadable', async () => {
  const zone = ({ height }, index) => ({
    id: `z${index}`,
    lower: height,
    upper: Infinity,
    reference: 'ground',
    active: [{}],
  });
  const broken = { height: 30, upper: 'NOTAM', uom: '?', lowerRef: '?', windows: '?' };
  const zones = await readAll([feature({ height: 0 }), feature(broken)], { zone });
  assert.deepEqual(
    zones.map(({ id, lower, upper }) => [id, lower, upper]),
    [
      ['z0', ground(0), Infinity],
      ['z1', ground(30), Infinity],
    ],
  );
});

test('numbers from the zone function are metres, from the nearest reference', async () => {
  const upperOf = async (properties, returned) =>
    (await readOne(feature({ lower: 'SFC', ...properties }), { reference: 'ellipsoid', zone: () => returned })).upper;
  assert.deepEqual(await upperOf({ uom: 'ft', upperRef: 'AGL' }, { upper: 50, reference: 'msl' }), msl(50));
  assert.deepEqual(await upperOf({ uom: 'ft', upperRef: 'AGL' }, { upper: 50 }), ground(50));
  assert.deepEqual(await upperOf({ reference: 'AMSL' }, { upper: 50 }), msl(50));
  assert.deepEqual(await upperOf({}, { upper: 50 }), ellipsoid(50));
  assert.deepEqual(await upperOf({}, { upper: ground(50), reference: 'msl' }), ground(50));
  assert.deepEqual(await upperOf({}, { upper: '250 ft AGL' }), ground(76.2));
  assert.deepEqual(await upperOf({ upper: 70 }, { upper: undefined }), ellipsoid(70));
});

test("the zone function's reference replaces that of the zone, but not a limit's own", async () => {
  const { lower, upper } = await readOne(feature({ ...limits, lowerRef: 'AGL' }), {
    zone: () => ({ reference: 'msl' }),
  });
  assert.deepEqual([lower, upper], [ground(0), msl(120)]);
});

test('a zone function that misbehaves is named', async () => {
  const refused = (zone, message) =>
    assert.rejects(readOne(feature(limits), { zone }), gridError('invalid-option', message));
  await refused((properties) => properties.no.such, /threw.*such/);
  await refused(async () => ({}), /promise/);
  await refused(() => 5, /returned 5/);
});

test('wrong options refuse the whole file', async () => {
  for (const options of [{ reference: 'AGL' }, { datum: 'GCJ-02' }, { zone: {} }]) {
    await assert.rejects(readVolumes([], options), gridError('invalid-option', new RegExp(Object.keys(options)[0])));
  }
});

test("datums are converted, and the caller's objects stay as they were", async () => {
  const multiPolygon = { type: 'MultiPolygon', coordinates: [triangle.coordinates] };
  for (const datum of ['gcj02', 'bd09']) {
    for (const geometry of [point, triangle, multiPolygon]) {
      const shifted = gcoord.transform(structuredClone(geometry), gcoord.WGS84, datum.toUpperCase());
      const data = feature({ ...limits, radius: 100 }, shifted);
      const original = structuredClone(data);
      const zone = await readOne(data, { datum, zone: (properties) => Object.assign(properties, { name: 'new' }) });

      const expected = geometry.coordinates.flat(3);
      const errors = zone.geometry.coordinates.flat(3).map((degrees, i) => Math.abs(degrees - expected[i]));
      assert.ok(errors.length === expected.length && Math.max(...errors) < 5e-6, `${datum}: ${errors}`);
      assert.deepEqual(data, original);
    }
  }
});

test('converting a datum leaves broken coordinates as they are', async () => {
  const geometry = { type: 'Polygon', coordinates: [[[117, null], 'x'], null] };
  assert.deepEqual((await readOne(feature(limits, geometry), { datum: 'bd09' })).geometry, geometry);
});

test('coordinates written as text do not escape conversion', async () => {
  const read = (coordinates) =>
    readOne(feature({ ...limits, radius: 1 }, { ...point, coordinates }), { datum: 'gcj02' });
  assert.deepEqual(await read(['117', '39']), await read([117, 39]));
});
