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
  await refused(() => ({ uper: 500 }), /"uper"/);
});

test('wrong options refuse the whole file', async () => {
  for (const options of [
    { reference: 'AGL' },
    { datum: 'GCJ-02' },
    { zone: {} },
    { unit: 'feet' },
    { flightLevelMargin: -1 },
  ]) {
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

test('converting a datum names broken coordinates', async () => {
  const geometry = { type: 'Polygon', coordinates: [[[117, null], 'x'], null] };
  await assert.rejects(
    readOne(feature(limits, geometry), { datum: 'bd09' }),
    gridError('invalid-geometry', /117, null/),
  );
});

test('coordinates written as text do not escape conversion', async () => {
  const read = (coordinates) =>
    readOne(feature({ ...limits, radius: 1 }, { ...point, coordinates }), { datum: 'gcj02' });
  assert.deepEqual(await read(['117', '39']), await read([117, 39]));
});

test('a Chinese datum moves places in China, and none abroad', async () => {
  const home = {
    Mohe: [122.37, 53.48],
    Fuyuan: [134.3, 48.36],
    Hunchun: [130.37, 42.86],
    Dandong: [124.35, 40.0],
    Weihai: [122.12, 37.51],
    Zhoushan: [122.2, 29.99],
    HongKong: [114.17, 22.3],
    Sanya: [109.51, 18.25],
    Dongxing: [107.97, 21.55],
    Ruili: [97.85, 24.01],
    Yadong: [88.91, 27.48],
    Kashgar: [75.99, 39.47],
    Tacheng: [82.98, 46.75],
    Erenhot: [111.98, 43.65],
    Manzhouli: [117.38, 49.6],
  };
  const abroad = {
    Seoul: [126.98, 37.57],
    Pyongyang: [125.75, 39.03],
    Osaka: [135.5, 34.69],
    Naha: [127.68, 26.21],
    Vladivostok: [131.89, 43.12],
    Ulaanbaatar: [106.92, 47.92],
    Almaty: [76.89, 43.24],
    Delhi: [77.21, 28.61],
    Kathmandu: [85.32, 27.72],
    Thimphu: [89.64, 27.47],
    Hanoi: [105.85, 21.03],
    Manila: [120.98, 14.6],
    Paris: [2.35, 48.86],
  };
  for (const datum of ['gcj02', 'bd09']) {
    for (const [name, coordinates] of Object.entries({ ...home, ...abroad })) {
      const { geometry } = await readOne(feature({ ...limits, radius: 1 }, { ...point, coordinates }), { datum });
      assert.equal(geometry.coordinates[0] !== coordinates[0], name in home, `${name} in ${datum}`);
    }
  }
});

test('the members of a feature beside its properties reach the zone function', async () => {
  const data = { ...feature({ kind: 'inner' }), kind: 'outer', top: 80, bbox: [117, 39, 117.1, 39.1] };
  const zone = await readOne(data, { zone: ({ top }) => ({ ...limits, upper: top + 1 }) });
  assert.deepEqual([zone.upper, zone.properties], [ground(81), { kind: 'inner', top: 80 }]);
});

test('a zone without a top keeps its reference, for an update', async () => {
  const zone = () => ({ lower: 0, upper: Infinity, reference: 'ground' });
  assert.equal((await readOne(feature({}), { zone })).reference, 'ground');
});
