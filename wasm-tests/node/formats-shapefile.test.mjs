import geographiclib from 'geographiclib-geodesic';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gridError, ground, readAll, readOne, withLimits, zipOf } from '../fixtures/formats/support.mjs';
import { dbfOf, shpOf } from '../fixtures/formats/writers.mjs';

const clockwise = (west, south, size) => [[0, 0], [0, 1], [1, 1], [1, 0], [0, 0]].map(([x, y]) => [west + x * size, south + y * size]); // prettier-ignore
const square = clockwise(117, 39, 1);
const geogcs = (datum) =>
  `GEOGCS["GCS",DATUM["${datum}",SPHEROID["CGCS2000",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]`;
const gaussKruger = (falseEasting, datum = 'D_China_2000') =>
  `PROJCS["CGCS2000_3_Degree_GK_Zone_39",${geogcs(datum)},PROJECTION["Gauss_Kruger"],PARAMETER["False_Easting",${falseEasting}],` +
  'PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",117.0],PARAMETER["Scale_Factor",1.0],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]';

test('records give their properties, from every layer, but not those that were deleted', async () => {
  const records = ['A', 'gone', 'B'].map((name) => ({ NAME: name, LOWER: 'SFC', UPPER_FT: 400 }));
  const layer = (name) => ({
    [`${name}.shp`]: shpOf([[square], [square], [square]], 15),
    [`${name}.DBF`]: dbfOf(records, { deleted: [1] }),
  });
  const zones = await readAll(zipOf({ ...layer('a/one'), ...layer('two'), 'two.prj': geogcs('D_WGS_1984') }), {
    reference: 'ground',
  });
  assert.equal(zones.map(({ name }) => name).join(''), 'ABAB');
  assert.deepEqual([zones[0].geometry.coordinates, zones[0].upper], [[square], ground(121.92)]);
});

test('a ring that runs anticlockwise is a hole only in the area round it', async () => {
  const [land, island] = [clockwise(0, 0, 10), clockwise(3, 3, 4)];
  const [lake, pond, stray] = [clockwise(2, 2, 6), clockwise(4, 4, 1), clockwise(20, 0, 1)].map((ring) =>
    ring.toReversed(),
  );
  const { geometry } = await readOne(zipOf({ 'a.shp': shpOf([[pond, land, island, lake, stray]]) }), withLimits);
  assert.deepEqual(geometry.coordinates, [[island, pond], [land, lake], [stray]]);
});

test('Gauss-Krüger coordinates become degrees, and long edges keep their course', async () => {
  const { WGS84 } = geographiclib.Geodesic;
  // On the central meridian, the northing is the length of the meridian from the equator.
  const northing = WGS84.Inverse(0, 117, 39, 117).s12;
  for (const falseEasting of [500_000, 39_500_000]) {
    const data = zipOf({
      'a.shp': shpOf([[clockwise(falseEasting, northing, 20_000)]]),
      'a.prj': gaussKruger(falseEasting),
    });
    const [ring] = (await readOne(data, withLimits)).geometry.coordinates;
    assert.ok(Math.hypot(ring[0][0] - 117, ring[0][1] - 39) < 1e-8);

    // A line of the map that leaves the central meridian at a right angle is, so near it, a geodesic.
    const south = ring.filter(([, lat]) => lat < 39.001).sort(([a], [b]) => a - b);
    for (const [i, [lon, lat]] of south.slice(1).entries()) {
      const { s12, azi1 } = WGS84.Inverse(39, 117, (lat + south[i][1]) / 2, (lon + south[i][0]) / 2);
      if (s12 > 1) assert.ok(Math.abs(s12 * Math.cos((azi1 * Math.PI) / 180)) < 0.02, `${lon}, ${lat}`);
    }
    assert.ok(south.at(-1)[0] > 117.23);
  }
});

test('text is in the code page that the archive names, or else the option', async () => {
  const files = { 'a.shp': shpOf([[square]]), 'a.dbf': dbfOf([{ NAME: Buffer.from('ccecbdf2', 'hex') }]) };
  const nameOf = async (more, encoding) =>
    (await readOne(zipOf({ ...files, ...more }), { ...withLimits, encoding })).name;
  assert.equal(await nameOf({ 'a.cpg': '936\r\n' }, 'big5'), '天津');
  assert.equal(await nameOf({}, 'gbk'), '天津');
  await assert.rejects(nameOf({}), gridError('invalid-file', /encoding: 'gbk'/));
  assert.equal(await nameOf({ 'a.dbf': dbfOf([{ NAME: 'A天津滨海机场' }]) }), 'A天津滨');
});

test('what cannot be placed, or is incomplete, is refused with the cause', async () => {
  const [metres, degrees] = [shpOf([[clockwise(5e5, 4e6, 100)]]), shpOf([[square], [square]])];
  const cases = [
    [{ 'a.shp': metres }, 'invalid-geometry', /\.prj/],
    [{ 'a.shp': metres, 'a.prj': gaussKruger(5e5, 'D_Xian_1980') }, 'unsupported-format', /Xian_1980/],
    [
      { 'a.shp': metres, 'a.prj': gaussKruger(5e5).replace('Gauss_Kruger', 'Local') },
      'unsupported-format',
      /projection/,
    ],
    [{ 'a.shp': degrees.subarray(0, -10) }, 'invalid-file', /cut short/],
    [{ 'a.shp': degrees, 'a.dbf': dbfOf([{ N: 1 }]) }, 'invalid-file', /2 shapes, but 1/],
    [{ 'a.shp': shpOf([null]) }, 'invalid-geometry', /no shape/],
    [{ 'a.shp': shpOf([[117, 39]], 1) }, 'invalid-geometry', /no radius/],
  ];
  for (const [files, ...error] of cases) await assert.rejects(readAll(zipOf(files), withLimits), gridError(...error));
});
