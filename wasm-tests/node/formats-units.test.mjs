import assert from 'node:assert/strict';
import { test } from 'node:test';
import { collection, feature, gridError, ground, msl, point, readAll, readOne } from '../fixtures/formats/support.mjs';

async function limitsOf(properties, options) {
  const { lower, upper } = await readOne(feature(properties), { reference: 'msl', ...options });
  return [lower, upper];
}

test('a unit and a reference are read wherever the file gives them', async () => {
  const cases = [
    [{ LOWER: '1500', LOW_UOM: 'ft AMSL', UPPER: '4500', UP_UOM: 'ft AMSL' }, msl(457.2), msl(1371.6)],
    [{ lower: 0, upper: 400, unit: 'FT AGL' }, ground(0), ground(121.92)],
    [{ lower: 0, upper: 400, reference: 'ft AGL' }, ground(0), ground(121.92)],
    [{ lower_ft: 100, 'Upper (ft AGL)': 400 }, msl(30.48), ground(121.92)],
    [{ minAltFt: 100, max_alt_ft: 400, max_alt_m: 122 }, msl(30.48), msl(121.92)],
    [{ '下限（米）': 10, '上限(真高/米)': 120 }, msl(10), ground(120)],
    [{ lower_fl: 50, max_flight_level: 85 }, msl(1524), msl(2590.8)],
    [{ lower: 'SFC', upper: '1500 FT ALT' }, ground(0), msl(457.2)],
    [{ lower: 'SFC', upper: 'UNLIM' }, ground(0), Infinity],
    [{ lower: 'SFC', upper: '800F AGL' }, ground(0), ground(243.84)],
    [{ lower: 'MSL', upper: '2900AMSL FT' }, msl(0), msl(883.92)],
    [{ lowerLimit: { value: 500, unit: 1, referenceDatum: 0 }, upperLimit: { value: 85, unit: 6, referenceDatum: 2 } }, ground(152.4), msl(2590.8)],
    [{ uomDimensions: 'M', lowerVerticalReference: 'AGL', upperVerticalReference: 'AGL', upperLimit: 90 }, ground(0), ground(90)],
    [{ lower_limit_altitude: 0, lower_limit_unit: 'm', lower_limit_alt_ref: 'AGL', upper_limit_altitude: 2500, upper_limit_unit: 'ft', upper_limit_alt_ref: 'MSL' }, ground(0), msl(762)],
    [{ lower: 'SFC', valDistVerUpper: 500, uomDistVerUpper: 'FT', codeDistVerUpper: 'HEI' }, ground(0), ground(152.4)],
    [{ LOWER_VAL: 700, LOWER_UOM: 'FT', LOWER_CODE: 'SFC', UPPER_VAL: -9998 }, ground(213.36), Infinity],
    [{ LOWER_VAL: 0, UPPER_VAL: 0, UPPER_CODE: 'UNLTD' }, msl(0), Infinity],
  ]; // prettier-ignore
  for (const [properties, ...expected] of cases) {
    assert.deepEqual(await limitsOf(properties), expected, JSON.stringify(properties));
  }
  await assert.rejects(limitsOf({ lower: 0, upper_ft: 400, upper_m: 400 }), gridError('invalid-limit', /disagree/));
  const unknownCode = { value: 85, unit: 4, referenceDatum: 1 };
  await assert.rejects(limitsOf({ lower: 0, upper: unknownCode }), gridError('invalid-limit', /unit \(4\)/));
});

test('a bare number is refused wherever the file shows feet', async () => {
  const bare = feature({ lower: 0, upper: 46 });
  const signs = [
    { upper: 'FL 150' },
    { upper: { value: 500, unit: 1, referenceDatum: 0 } },
    { upper: 400, uom: 'ft' },
    { TEXT: 'SFC TO 4600FT AMSL' },
    { remarks: [{ text: "up to 400' AGL" }] },
    { 备注: '四百英尺以下' },
    { DIST_MEASURE: 'FT' },
    { vert_uom: 'FL' },
    { ELEV_FT: 12 },
    { remarks: [...Array(900).fill('none'), { text: 'up to 400 ft' }] },
    { upper: 85, upperRef: 'STD' },
  ];
  for (const sign of signs) {
    const other = feature({ lower: 0, upper: '50 m', ...sign });
    for (const features of [[bare, other], [other, bare]]) {
      const reading = readAll(collection(...features), { reference: 'msl', skipInvalid: true });
      await assert.rejects(reading, gridError('missing-unit', /upper \((46|85)\).*option unit/), JSON.stringify(sign));
    } // prettier-ignore
  }
  const titled = { ...collection(bare), name: 'Heights in feet' };
  await assert.rejects(readAll(titled, { reference: 'msl' }), gridError('missing-unit'));
  await assert.rejects(limitsOf({ MIN_FLIGHT: 0, MAX_FLIGHT: 245 }), gridError('missing-unit'));
});

test('what only looks like feet is no sign, and zero needs no unit', async () => {
  const others = { name: 'Ft. Myers Aircraft Loft', state: 'FL', address: 'Miami, FL 33101', area_sq_ft: 900 };
  assert.deepEqual(await limitsOf({ lower: 5, upper: 46, ...others }), [msl(5), msl(46)]);
  assert.deepEqual(await limitsOf({ lower: 0, upper: '400 ft' }), [msl(0), msl(121.92)]);
});

test('the option unit serves the limits that have none', async () => {
  assert.deepEqual(await limitsOf({ LOWER: '2500', UPPER: 'FL 150' }, { unit: 'ft' }), [msl(762), msl(4572)]);
  assert.deepEqual(await limitsOf({ LOWER: '2500', UPPER: 'FL 150' }, { unit: 'm' }), [msl(2500), msl(4572)]);
  assert.deepEqual(await limitsOf({ lower: '30 m', upper: 245 }, { unit: 'FL' }), [msl(30), msl(7467.6)]);
  assert.deepEqual(await limitsOf({}, { unit: 'ft', zone: () => ({ lower: 1, upper: 2 }) }), [msl(1), msl(2)]);
});

test('a top that cannot be above its bottom is refused', async () => {
  for (const upper of [-9999, '-999 ft', -1, 0, -500]) {
    await assert.rejects(limitsOf({ lower: 'SFC', upper }), gridError('invalid-limit', /upper limit/), `${upper}`);
  }
  await assert.rejects(limitsOf({ lower: 'FL400', upper: '120 m AGL' }), gridError('invalid-limit', /upper limit/));
  assert.deepEqual(await limitsOf({ lower: 'SFC', upper: -50 }), [ground(0), msl(-50)]);
});

test('a margin for the weather moves flight levels outwards, and nothing else', async () => {
  const options = { flightLevelMargin: 300 };
  assert.deepEqual(await limitsOf({ lower: 'FL50', upper: '10000 ft STD' }, options), [msl(1224), msl(3348)]);
  assert.deepEqual(await limitsOf({ lower: 'SFC', upper: '1000 m' }, options), [ground(0), msl(1000)]);
});

test('the name of a radius may hold its unit', async () => {
  for (const radius of [{ radius_km: 1.852 }, { 'Radius (NM)': 1 }, { '半径（米）': '1852' }]) {
    assert.equal((await readOne(feature({ lower: 'SFC', upper: 'UNL', ...radius }, point))).radius, 1852);
  }
});
