import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  gridError,
  ground,
  limitsOf,
  readAll,
  readOne,
  readVolumes,
  triangle,
  withLimits,
} from '../fixtures/formats/support.mjs';
import { xlsxOf } from '../fixtures/formats/writers.mjs';

const summaryOf = (zones) =>
  zones.map((zone) => [zone.name, zone.geometry.coordinates, zone.radius, ...limitsOf(zone)]);
const csvOf = (rows, delimiter = ',') => rows.map((row) => row.join(delimiter)).join('\n');
const [ring] = triangle.coordinates;

test('a table of circles reads the same however it was saved', async () => {
  const rows = [
    ['name', 'lat', 'lon', 'radius', 'lower', 'upper', 'reference'],
    ['A', 39.1, 117.12, 500, 0, 120.5, 'AGL'],
    ['B', -33.75, -0.5, 1500, 30, 90, 'AGL'],
  ];
  const titled = [
    ['Zones, of 2027'],
    [],
    rows[0],
    rows[1],
    ['', '', ''],
    rows[0],
    rows[2],
    ['Checked by the office'],
    ['合计', 5.35, 116.62],
  ];
  const chinese = [
    ['名称', '中心纬度', '中心经度（°）', '半径(km)', '下限（米）', '上限（米）', '高度基准'],
    ['A', '北纬39度06分', '117°07′12″', 0.5, 0, 120.5, '真高'],
    ['B', '334500S', '0°30′W', 1.5, 30, 90, '真高'],
  ];
  const forms = {
    commas: csvOf(rows),
    'a mark, CRLF and capitals': `\uFEFF${csvOf(rows).toUpperCase().replaceAll('\n', '\r\n')}\r\n`,
    'spaces and CR': csvOf(rows, ' , ').replaceAll('\n', '\r'),
    quotes: csvOf(rows.map((row) => row.map((cell) => `"${cell}"`))),
    'decimal commas': `sep=;\n${csvOf(rows, ';').replaceAll('.', ',')}`,
    'UTF-16 with tabs': Buffer.from(`\uFEFF${csvOf(rows, '\t')}`, 'utf16le'),
    exponents: csvOf(rows).replace('117.12', '1.1712E+02'),
    titled: csvOf(titled),
    chinese: csvOf(chinese),
    'a row of units': csvOf([rows[0], ['-', '°', '°', 'm', 'm', '(m)'], ...rows.slice(1)]),
    'a header of two rows': csvOf([
      ['名称', '坐标', '', '半径', '高度', '', '高度基准'],
      ['', '纬度', '经度', '米', '下限', '上限'],
      ...rows.slice(1),
    ]),
    'a header under groups': csvOf([
      ['名称', '位置', '', '半径', '高度', '', '高度基准'],
      ['', '纬度', '经度', '', '下限', '上限'],
      ...rows.slice(1),
    ]),
    xlsx: xlsxOf({ Notes: [['Read me']], Zones: titled.map((row) => [undefined, ...row]) }),
    'xlsx in two sheets': xlsxOf({ 一: chinese.slice(0, 2), 二: [rows[0], rows[2]] }),
  };
  const expected = [
    ['A', [117.12, 39.1], 500, ground(0), ground(120.5)],
    ['B', [-0.5, -33.75], 1500, ground(30), ground(90)],
  ];
  const rounded = (value) => JSON.parse(JSON.stringify(value, (_, n) => (typeof n === 'number' ? +n.toFixed(9) : n)));
  for (const [name, data] of Object.entries(forms))
    assert.deepEqual(rounded(summaryOf(await readAll(data))), expected, name);
});

test('a cell may hold a shape, or a list of positions', async () => {
  const cells = [
    'POLYGON((117 39,117.1 39,117 39.1,117 39))',
    'SRID=4490;polygon z ( (117 39 5, 1.171e2 39 5,\n117 39.1 5, 117 39 5) )',
    '117,39;117.1,39;117,39.1;117,39',
    'N39° E117°, N39° E117.1°, N39.1° E117°, N39° E117°',
  ];
  for (const cell of cells) {
    const zone = await readOne(`名称,坐标\nA,"${cell}"`, withLimits);
    assert.deepEqual([zone.geometry, zone.properties], [triangle, { 名称: 'A' }], cell);
  }
  const circle = await readOne('name,center,radius\nA,"39°N 117°E",2 NM', withLimits);
  assert.deepEqual([circle.geometry.coordinates, circle.radius], [[117, 39], 3704]);
  await assert.rejects(readAll(`wkt\nSRID=3857;${cells[0]}`, withLimits), gridError('unsupported-format', /3857/));
  await assert.rejects(
    readAll('name,geometry\nA,47N 7E - BORDER(CH) - 46N 7E'),
    gridError('invalid-geometry', /Row 2.*BORDER\(CH\)/),
  );
});

test('bare WKT is a zone for each shape', async () => {
  const text =
    'MULTIPOLYGON(((117 39,117.1 39,117 39.1,117 39)))\nGEOMETRYCOLLECTION(POINT(1 2),MULTIPOINT((3 4),5 6))\n';
  const zones = await readAll(text, { zone: () => ({ ...withLimits.zone(), radius: 5 }) });
  assert.deepEqual(zones.map(({ geometry }) => geometry.coordinates), [[[ring]], [1, 2], [3, 4], [5, 6]]); // prettier-ignore
  for (const broken of ['POLYGON((1 2,3 4,5', 'POLYGON((1 2,3 4x,5 6))', 'POLYGON((1 2,3 4,5 6)),(7 8))']) {
    await assert.rejects(readAll(broken, withLimits), gridError('invalid-geometry', /WKT is broken/));
  }
});

test('rows of vertices are gathered by the name of their zone', async () => {
  const vertices = (name) => ring.map(([lon, lat], i) => [name(i), lon, lat, i + 1]);
  const [a, b] = ['A', 'B'].map((name) => vertices(() => name));
  const head = ['name', 'lon', 'lat', 'id'];
  const forms = {
    repeated: [head, ...a, ...b],
    merged: [head, ...['A', 'B'].flatMap((name) => vertices((i) => (i ? '' : name)))],
    'under headings': [head, ...['A', 'B'].flatMap((name) => [[name], ...vertices(() => '')])],
    shuffled: [['区域', '经度', '纬度', '点号'], a[2], b[1], a[0], b[3], b[0], a[3], a[1], b[2]],
  };
  for (const [name, rows] of Object.entries(forms)) {
    const zones = await readAll(csvOf(rows), withLimits);
    assert.deepEqual(zones.map((zone) => [zone.name, zone.geometry]), [['A', triangle], ['B', triangle]], name); // prettier-ignore
  }
  const parted = [...a.slice(0, 3), ...b, ...a.slice(0, 3)].map((row, i) => row.with(3, i));
  for (const last of ['remark', '序号']) {
    await assert.rejects(
      readAll(csvOf([head.with(3, last), ...parted]), withLimits),
      gridError('invalid-geometry', /again/),
    );
  }
  const namesakes = [head, ...[1, 2].flatMap((id) => a.slice(0, 3).map((row) => row.with(3, id)))];
  assert.equal((await readAll(csvOf(namesakes), withLimits)).length, 2);
  await assert.rejects(
    readAll(csvOf([head.with(3, 'upper'), ...a])),
    gridError('invalid-limit', /upper 1, but 2 in row 3/),
  );
});

test('a zone with one bad vertex is skipped whole', async () => {
  const volumes = await readVolumes('name,lon,lat\nA,1,1\nA,2,?\nA,2,2\nA,1,2\nB,1,1\nB,2,1\nB,2,2', withLimits);
  assert.deepEqual(volumes.map(({ zone, fault }) => zone?.name ?? fault.message.slice(0, 6)), ['Row 3:', 'B']); // prettier-ignore
});

test('a table that is unclear is refused with the cause', async () => {
  const cases = [
    ['name,east,north\nA,1,2', 'invalid-file', /lon and lat/],
    ['name,lon,lat,radius\nA,117,5,39,5,100', 'invalid-geometry', /Row 2.*more cells/],
    ['name,lon,lat,radius\nA,39,117,100', 'invalid-geometry', /lat \(117\)/],
    ['name,lon,lat,radius\nA,39N,117E,100', 'invalid-geometry', /not one longitude/],
    ['name,lon,lat,radius\nA,117,39,100\n"B,117,39,100\nC,117,39,100', 'invalid-file', /Row 3.*quote/],
    ['name;lon;lat;radius\nA;117;39;1.250', 'invalid-geometry', /1250 or 1\.25/],
    ['name,lon,lat,radius\nA,(0.5),39,100', 'invalid-geometry', /not one longitude/],
    ['name,lon,lat\nA,117,39', 'invalid-geometry', /no radius/],
    ['Heights in feet\nlon,lat,radius,lower,upper\n117,39,5,0,400', 'missing-unit', /Heights in feet/],
    [
      xlsxOf({
        A: [['wkt']],
        B: [
          ['east', 'north'],
          [117.125, 39.125],
        ],
      }),
      'invalid-geometry',
      /sheet "B"/,
    ],
  ];
  for (const [text, ...error] of cases) await assert.rejects(readAll(text, { reference: 'msl' }), gridError(...error));
});

test('a long table loses no row where it is cut into pieces', async () => {
  const rows = Array.from({ length: 5000 }, (_, i) => `"line ${i}\r\nand ""more""",117.${i},39,5`);
  const zones = await readAll(['name,经度(GCJ-02),lat,radius', ...rows].join('\r\n'), withLimits);
  assert.ok(zones.length === 5000 && zones.every(({ name }, i) => name === `line ${i}\nand "more"`));
  assert.notEqual(zones[0].geometry.coordinates[1], 39);
});
