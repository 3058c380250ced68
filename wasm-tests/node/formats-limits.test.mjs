import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ellipsoid, feature, gridError, ground, limits, msl, point, readOne } from '../fixtures/formats/support.mjs';

async function limitsOf(properties, options) {
  const { lower, upper } = await readOne(feature(properties), options);
  return [lower, upper];
}

const upperOf = async (upper, others) =>
  (await limitsOf({ lower: 'SFC', upper, ...others }, { reference: 'ellipsoid' }))[1];

test('limits go by their usual names, in any letter case', async () => {
  const pairs = [
    'lower upper',
    'minHeight maxHeight',
    'FLOOR Ceiling',
    'lower_limit upper_limit',
    'min_alt max_alt',
    'LOWER_VAL UPPER_VAL',
    '最低高度 最高高度',
    'lower_limit_altitude upper_limit_altitude',
    'valDistVerLower valDistVerUpper',
  ];
  for (const [lower, upper] of pairs.map((pair) => pair.split(' '))) {
    assert.deepEqual(await limitsOf({ [lower]: 10, [upper]: '20', Reference: 'AMSL' }), [msl(10), msl(20)], lower);
  }
});

test('each limit may have a unit and a reference of its own', async () => {
  const properties = { lower: 10, upper: 250, uom: 'M', UPPER_UOM: 'FT', reference: 'WGS84', lowerRef: 'AGL' };
  assert.deepEqual(await limitsOf(properties, { reference: 'msl' }), [ground(10), ellipsoid(76.2)]);
});

test('a value may carry its unit and reference', async () => {
  const cases = [
    ['400 ft AGL', ground(121.92)],
    ['1000FT MSL', msl(304.8)],
    ['2000 ft SFC', ground(609.6)],
    ['120 msl', msl(120)],
    ['120m (AMSL)', msl(120)],
    ['1.5 km', ellipsoid(1500)],
    ['120米', ellipsoid(120)],
    ['真高１２０米', ground(120)],
    ['−20 m', ellipsoid(-20)],
    ['120,5', ellipsoid(120.5)],
    ['120.000', ellipsoid(120)],
    ['1\u00a0500', ellipsoid(1500)],
    ['1,500.5', ellipsoid(1500.5)],
    ['1.500,5', ellipsoid(1500.5)],
    ['GND', ground(0)],
    [msl(300), msl(300)],
    [{ value: 250, unit: 'ft', reference: 'AGL' }, ground(76.2)],
  ];
  for (const [value, expected] of cases) assert.deepEqual(await upperOf(value), expected, String(value));
});

test('a flight level is above sea level, whatever holds for the rest of the zone', async () => {
  assert.deepEqual(await upperOf('FL 050', { uom: 'm', reference: 'AGL' }), msl(1524));
  assert.deepEqual(await upperOf(660, { upperUom: 'FL', upperRef: 'STD' }), msl(20116.8));
});

test('an unlimited top needs no reference', async () => {
  for (const upper of [Infinity, 'UNL', 'Unlimited', 99999]) {
    assert.deepEqual(await limitsOf({ lower: 'SFC', upper }), [ground(0), Infinity]);
  }
  await assert.rejects(limitsOf({ lower: 'UNL', upper: 'UNL' }), gridError('invalid-limit', /lower/));
});

test('what is no height is refused by name', async () => {
  for (const value of [
    'NOTAM',
    '0-120',
    '120 yards',
    '120 m QFE',
    'below 120',
    '1,2,3',
    '0x10',
    'FL95 AGL',
    NaN,
    true,
    [120],
    {},
  ]) {
    await assert.rejects(upperOf(value), gridError('invalid-limit', /upper \(/), String(value));
  }
});

test('what reads two ways is refused with both', async () => {
  const cases = [
    ['1,500', {}, /1500 or 1\.5/],
    ['1.500 m', {}, /1500 or 1\.5/],
    [120, { ceiling: 150 }, /upper \(120\) and ceiling \(150\)/],
    ['400 ft', { uom: 'm' }, /"400 ft".*uom/],
    ['400 ft AGL', { upperRef: 'AMSL' }, /AGL.*AMSL/],
    ['FL95', { upperRef: 'AGL' }, /FL95.*AGL/],
    [120, { uom: 'yd' }, /"yd"/],
    [120, { reference: 'QFE' }, /"QFE"/],
  ];
  for (const [value, others, message] of cases) {
    await assert.rejects(upperOf(value, others), gridError('invalid-limit', message));
  }
  assert.deepEqual(await upperOf(120, { UPPER: '120', ceiling: null }), ellipsoid(120));
});

test('nothing that is missing is guessed', async () => {
  await assert.rejects(limitsOf({ height: 120 }), gridError('missing-limit', /height \(120\).*zone function/));
  await assert.rejects(limitsOf({ ...limits, lower: null }), gridError('missing-limit', /lower/));
  await assert.rejects(limitsOf({ ...limits, upper: '' }), gridError('missing-limit', /upper/));
  await assert.rejects(limitsOf({ lower: 0, upper: '120 m AGL' }), gridError('missing-reference', /lower \(0\)/));
});

test('a radius is in metres unless the file says otherwise', async () => {
  const radiusOf = async (properties) => (await readOne(feature({ ...limits, ...properties }, point))).radius;
  assert.equal(await radiusOf({ Radius: '500' }), 500);
  assert.equal(await radiusOf({ radius: '2 NM' }), 3704);
  assert.equal(await radiusOf({ radius: 1.5, radiusUnit: 'km' }), 1500);
  assert.equal(await radiusOf({ radius: 500, uom: 'ft' }), 500);
  assert.equal(await radiusOf({ radius: 5, unit: 'km', lower: 'SFC', upper: 'UNL' }), 5000);
  for (const properties of [{}, { radius: 'wide' }, { radius: '5 miles' }, { radius: '5 km', radiusUnit: 'm' }]) {
    await assert.rejects(radiusOf(properties), gridError('invalid-geometry', /radius/));
  }
});
