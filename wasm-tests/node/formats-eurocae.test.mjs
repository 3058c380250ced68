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

const volume = (changes) => ({
  uomDimensions: 'M',
  lowerLimit: 0,
  lowerVerticalReference: 'AGL',
  upperLimit: 500,
  upperVerticalReference: 'AMSL',
  horizontalProjection: triangle,
  ...changes,
});
const ed269 = (changes) => ({ identifier: 'Z1', restriction: 'PROHIBITED', geometry: [volume()], ...changes });
const ed318 = (geometry, changes) =>
  feature(
    { identifier: 'Z2', country: 'CHN', type: 'PROHIBITED', variant: 'COMMON', zoneAuthority: [], ...changes },
    geometry,
  );

const limitsOf = ({ lower, upper }) => [lower, upper];
const activeOf = async (...applicability) => (await readOne(ed269({ applicability }))).active;
const hoursOf = async (item) => (await activeOf({ schedule: [item] }))[0].weekly[0];

test('ED-269: each volume is a zone, and a radius is metres even among feet', async () => {
  const circle = { type: 'Circle', center: point.coordinates, radius: 900 };
  const geometry = [volume(), volume({ uomDimensions: 'FT', lowerLimit: 250, horizontalProjection: circle })];
  const volumes = await readVolumes({ features: [ed269({ name: 'Field', geometry }), ed269()] }, {});
  assert.deepEqual(
    volumes.map(({ index, sourceId }) => `${index} ${sourceId}`),
    ['0 Z1', '0 Z1', '1 Z1'],
  );
  assert.deepEqual(limitsOf(volumes[0].zone), [ground(0), msl(500)]);
  assert.deepEqual(volumes[1].zone, {
    name: 'Field',
    geometry: point,
    radius: 900,
    lower: ground(76.2),
    upper: msl(152.4),
    color: '#e5484d',
    properties: { identifier: 'Z1', restriction: 'PROHIBITED', name: 'Field' },
  });
});

test('ED-269: the UASZoneList dialect, and limits that are absent', async () => {
  const geometry = [volume({ lowerLimit: '30', upperLimit: null }), volume({ lowerLimit: undefined })];
  const zones = await readAll({ UASZoneList: [ed269({ geometry })] });
  assert.deepEqual(zones.map(limitsOf), [
    [ground(30), Infinity],
    [ground(0), msl(500)],
  ]);
});

test('ED-269: neither a unit nor a reference is assumed', async () => {
  const without = (name) => readOne(ed269({ geometry: [volume({ [name]: undefined })] }));
  await assert.rejects(without('uomDimensions'), gridError('invalid-limit', /uomDimensions/));
  await assert.rejects(without('upperVerticalReference'), gridError('missing-reference', /upperLimit/));
});

test('ED-318: layers, circles and names', async () => {
  const layer = { lower: 100, lowerReference: 'AGL', upper: 1000, upperReference: 'WGS84' };
  const circle = { ...point, extent: { subType: 'Circle', radius: 700 }, layer: { ...layer, uom: 'ft' } };
  const name = [{ lang: 'fr' }, { text: 'Port', lang: 'en' }];
  const zones = await readAll(ed318({ type: 'GeometryCollection', geometries: [circle, triangle], layer }, { name }));
  assert.deepEqual(
    zones.map((zone) => [zone.name, zone.radius, ...limitsOf(zone)]),
    [
      ['Port', 700, ground(30.48), ellipsoid(304.8)],
      ['Port', undefined, ground(100), ellipsoid(1000)],
    ],
  );
});

test('ED-318: a volume is open where it has no limit', async () => {
  const layer = { lower: 60, lowerReference: 'AGL' };
  assert.deepEqual(limitsOf(await readOne(ed318({ ...triangle, layer }))), [ground(60), Infinity]);
  assert.deepEqual(limitsOf(await readOne(ed318(triangle))), [ground(0), Infinity]);
});

test('each kind of restriction has its colour, in both spellings', async () => {
  const kinds = ['PROHIBITED', 'REQ_AUTHORIZATION', 'CONDITIONAL', 'NO_RESTRICTION', 'USPACE'];
  const colors = (await readAll(kinds.map((type) => ed318(triangle, { type })))).map((zone) => zone.color);
  assert.equal(new Set(colors.filter(Boolean)).size, kinds.length);
  assert.equal((await readOne(ed269({ type: 'COMMON', restriction: 'REQ_AUTHORISATION' }))).color, colors[1]);
});

test('periods become windows, with their weekly hours', async () => {
  const period = {
    startDateTime: '2027-03-01T08:00:00.00+08:00',
    endDateTime: null,
    schedule: [{ day: ['FRI'], startTime: '22:00:00.00Z', endTime: '02:00Z' }],
  };
  const expected = [
    { start: '2027-03-01T00:00:00.000Z', weekly: [{ days: ['FRI'], start: '22:00:00.00Z', end: '02:00Z' }] },
  ];
  assert.deepEqual(await activeOf({ permanent: 'NO', ...period }), expected);
  assert.deepEqual((await readOne(ed318(triangle, { limitedApplicability: [period] }))).active, expected);
  assert.deepEqual(await activeOf({ ...period, schedule: null, dailyPeriod: period.schedule }), expected);
  assert.equal(await activeOf(period, { ...period, permanent: 'YES' }), undefined);
  assert.equal(await activeOf(), undefined);
  assert.deepEqual(await hoursOf({ day: ['ANY'], startTime: '08:00+0800', endTime: '24:00+0800' }), {
    start: '08:00+0800',
    end: '24:00+0800',
  });
});

test('a time may be written as databases export it', async () => {
  for (const startDateTime of ['2027-03-01 08:00:00+08', '2027-03-01T05:30+0530', '2027-03-01 08:00 +08:00']) {
    assert.deepEqual(await activeOf({ startDateTime }), [{ start: '2027-03-01T00:00:00.000Z' }]);
  }
});

test('times that are unclear are refused', async () => {
  const periods = [
    { startDateTime: '2027-03-01T08:00' },
    { startDateTime: '2027-02-30T08:00Z' },
    { startDateTime: '2027-03-02T00:00Z', endDateTime: '2027-03-01T00:00Z' },
    { schedule: [{ day: ['Monday'] }] },
    { schedule: [{ startTime: '08:00', endTime: '09:00' }] },
    { schedule: [{ startEvent: 'NOON' }] },
    { schedule: 'weekends' },
    null,
  ];
  for (const period of periods) await assert.rejects(activeOf(period), gridError('invalid-time'));
});

test('flattened files hold their windows as a string of epoch milliseconds', async () => {
  const read = (windows, permanent = 0) => readOne(feature({ ...limits, windows, permanent }));
  assert.deepEqual((await read('[[1800000000000,1800003600000],[1900000000000,null]]')).active, [
    { start: '2027-01-15T08:00:00.000Z', end: '2027-01-15T09:00:00.000Z' },
    { start: '2030-03-17T17:46:40.000Z' },
  ]);
  assert.equal((await read('[[1800000000000,1800003600000]]', 1)).active, undefined);
  await assert.rejects(read('[[1800000000,1800003600]]'), gridError('invalid-time', /milliseconds/));
});
