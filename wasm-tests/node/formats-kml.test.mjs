import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import {
  gridError,
  ground,
  limitsOf,
  msl,
  readAll,
  readOne,
  readVolumes,
  withLimits,
  zipOf,
} from '../fixtures/formats/support.mjs';

const corners = [[117, 39], [117.1, 39], [117, 39.1], [117, 39]]; // prettier-ignore
const at = (height, ring = corners) => ring.map((position) => [...position, height]);
const ringOf = (positions) => `<LinearRing><coordinates>${positions.join(' ')}</coordinates></LinearRing>`;
const polygon = (positions, mode, more = '') =>
  `<Polygon>${mode ? `<altitudeMode>${mode}</altitudeMode>` : ''}<outerBoundaryIs>${ringOf(positions)}</outerBoundaryIs>${more}</Polygon>`;
const placemark = (...parts) => `<Placemark><name>Zone</name>${parts.join('')}</Placemark>`;
const kml = (...parts) =>
  `<?xml version="1.0"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${parts.join('')}</Document></kml>`;
const multi = (...parts) => `<MultiGeometry>${parts.flat().join('')}</MultiGeometry>`;
const walls = (low, high, mode, ring = corners) =>
  ring.slice(1).map((to, i) => polygon([[...ring[i], low], [...to, low], [...to, high], [...ring[i], high], [...ring[i], low]], mode)); // prettier-ignore
const solid = (low, high, mode, ring = corners) => [
  polygon(at(high, ring), mode),
  polygon(at(low, ring.toReversed()), mode),
  ...walls(low, high, mode, ring),
];
const extruded = polygon(at(120), 'relativeToGround', '<extrude>1</extrude>');

test('extruded shapes and solids give their limits', async () => {
  const fence = `<LineString><extrude>1</extrude><altitudeMode>absolute</altitudeMode><coordinates>${at(90).join(' ')}</coordinates></LineString>`;
  const cases = [
    [extruded, ground(0), ground(120)],
    [polygon(at(500), 'absolute', '<extrude>true</extrude>'), ground(0), msl(500)],
    [fence, ground(0), msl(90)],
    [multi(solid(300, 600, 'absolute')), msl(300), msl(600)],
    [multi(polygon(at(80), 'relativeToGround'), walls(30, 80, 'relativeToGround')), ground(30), ground(80)],
    [
      multi(polygon(at(0)), polygon(at(700), 'absolute'), '<Point><coordinates>117,39</coordinates></Point>'),
      ground(0),
      msl(700),
    ],
    [multi(polygon(at(5)), polygon(at(-20), 'absolute')), ground(0), msl(-20)],
  ];
  for (const [geometry, ...expected] of cases) {
    const zones = await readAll(kml(placemark(geometry)));
    assert.deepEqual(zones.map(limitsOf), [expected], geometry);
    assert.equal(zones[0].geometry.coordinates[0].length, 4);
  }
  const beside = corners.map(([lon, lat]) => [lon + 1, lat]);
  const steps = await readAll(kml(placemark(multi(solid(10, 50, 'absolute'), solid(50, 90, 'absolute', beside)))));
  assert.deepEqual(steps.map(limitsOf), [[msl(10), msl(50)], [msl(50), msl(90)]]); // prettier-ignore
});

test('a keep-in zone takes its limits only from a shape that fills them', async () => {
  const read = (shape) => readOne(kml(placemark(shape)), { zone: () => ({ role: 'keep-in' }) });
  assert.deepEqual(limitsOf(await read(multi(solid(300, 600, 'absolute')))), [msl(300), msl(600)]);
  const sloping = corners.map((position, i) => [...position, 100 + 10 * (i % 3)]);
  await assert.rejects(read(polygon(sloping, 'absolute', '<extrude>1</extrude>')), gridError('missing-limit'));
});

test('a shape on the ground, or a sheet, has no limits', async () => {
  const sloping = corners.map((position, i) => [...position, 500 + 10 * (i % 3)]);
  for (const geometry of [
    polygon(at(120), undefined, '<extrude>1</extrude>'),
    polygon(at(570), 'absolute'),
    polygon(sloping, 'absolute'),
  ]) {
    await assert.rejects(readAll(kml(placemark(geometry))), gridError('missing-limit'), geometry);
  }
  const zone = ({ altitude }) => ({ lower: 0, upper: altitude, reference: 'msl' });
  assert.deepEqual((await readOne(kml(placemark(polygon(at(570), 'absolute'))), { zone })).upper, msl(570));
});

test('limits in data or in a description count before those of the shape', async () => {
  const escaped = (html) => `<description>${html.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</description>`;
  const forms = [
    '<ExtendedData><Data name="floor"><value>SFC</value></Data><Data name="ceiling"><value>1000 FT MSL</value></Data></ExtendedData>',
    '<ExtendedData><SchemaData><SimpleData name="LOWER">SFC</SimpleData><SimpleData name="UPPER">1000ft AMSL</SimpleData></SchemaData></ExtendedData>',
    escaped(
      '<table><tr><td>390000N 1170000E -<br/>Upper limit: 1000 FT MSL<br/>Lower limit: SFC <br/>Class: </td><td></td></tr></table>',
    ),
    escaped(
      '<table><tr><th>Field</th><th>Value</th></tr><tr><td><b>Lower:</b></td><td>SFC</td></tr><tr><td>Upper</td><td>1000&nbsp;ft MSL</td></tr></table>',
    ),
    '<description><![CDATA[<table><tr><th>Lower</th><th>Upper</th></tr><tr><td>SFC</td><td>1000 ft MSL</td></tr></table>]]></description>',
    '<description>下限：地面；上限：海拔304.8米</description>',
  ];
  for (const form of forms) {
    assert.deepEqual(limitsOf(await readOne(kml(placemark(form, extruded)))), [ground(0), msl(304.8)], form);
  }
  const twice = '<description>Upper: 100 m AGL\nUpper: 200 m AGL</description>';
  await assert.rejects(readAll(kml(placemark(twice, extruded))), gridError('invalid-limit', /disagree/));
  const bare = kml(
    '<description>All heights in feet</description>',
    placemark('<description>Upper: 400</description>', extruded),
  );
  await assert.rejects(readAll(bare, { reference: 'ground' }), gridError('missing-unit'));
});

test('folders, styles and holes are kept, in KML and KMZ alike', async () => {
  const hole = [[117.01, 39.01], [117.02, 39.01], [117.01, 39.02]]; // prettier-ignore
  const geometry = polygon(corners, undefined, `<innerBoundaryIs>${ringOf(hole)}</innerBoundaryIs>`).replaceAll(
    ',',
    ', ',
  );
  const text = kml(
    `<Folder><name>禁飞</name><Folder><name>A &amp; B &#x1F681;</name>${placemark('<styleUrl>#m</styleUrl>', geometry)}</Folder></Folder>`,
    '<StyleMap id="m"><Pair><key>normal</key><styleUrl>#s</styleUrl></Pair></StyleMap>',
    '<Style id="s"><PolyStyle><color>7f0080ff</color></PolyStyle></Style>',
  );
  const link = kml('<NetworkLink><Link><href>files/zones.kml</href></Link></NetworkLink>');
  const prefixed = text.replace(/<(\/?)(\w)/g, '<$1kml:$2');
  for (const data of [text, prefixed, zipOf({ 'doc.kml': link, 'files/zones.kml': text, 'files/icon.png': '' })]) {
    const [zone, ...others] = await readAll(data, withLimits);
    assert.deepEqual(
      [zone.name, zone.color, zone.geometry.coordinates, others],
      ['Zone', '#ff8000', [at(0), at(0, hole)], []],
    );
    assert.deepEqual(zone.properties, { name: 'Zone', folder: 'A & B 🚁', folders: ['禁飞', 'A & B 🚁'] });
  }
  await assert.rejects(readAll(link), gridError('invalid-geometry', /files\/zones.kml.*not followed/));
});

test('the datum of a placemark counts before the option', async () => {
  const marks = ['GCJ-02', 'CGCS2000', ''].map((datum) => placemark(`<OvCoordType>${datum}</OvCoordType>`, extruded));
  const volumes = await readVolumes(kml(...marks), { datum: 'bd09' });
  assert.deepEqual(volumes.map(({ datum }) => datum), ['gcj02', 'wgs84', 'bd09']); // prettier-ignore
  await assert.rejects(
    readAll(kml(placemark('<OvCoordType>BJ54</OvCoordType>', extruded))),
    gridError('unsupported-format', /BJ54/),
  );
});

test('the encoding that a file declares is used', async () => {
  const [before, after] = kml(placemark(extruded)).replace('"?>', '" encoding="GB2312"?>').split('Zone');
  const bytes = Buffer.concat([Buffer.from(before), Buffer.from('ccecbdf2', 'hex'), Buffer.from(after)]);
  assert.equal((await readOne(bytes)).name, '天津');
});

test('entities that a file declares stay as they are written', async () => {
  const doctype = '<!DOCTYPE kml [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "other.txt">]><kml';
  assert.equal(
    (await readOne(kml(placemark(extruded)).replace('<kml', doctype).replace('Zone', '&b;&c;'))).name,
    '&b;&c;',
  );
});

test('a file that is cut short anywhere is refused', async () => {
  const text = kml(placemark(extruded), placemark(extruded));
  for (let length = 30; length < text.length; length += 7) {
    await assert.rejects(readAll(text.slice(0, length)), gridError('invalid-file'), `${length}`);
  }
  await assert.rejects(readAll(zipOf({ 'doc.kml': text }).subarray(0, 200)), gridError('invalid-file', /cut short/));
  await assert.rejects(readAll(text.replace('117.1,39', '117.1;39')), gridError('invalid-geometry', /Zone.*117\.1;39/));
});

test('an archive is held to the limit, and to the sizes that it states', async () => {
  const stating = (size) => {
    const zip = Buffer.from(zipOf({ 'doc.kml': kml(randomBytes(600_000).toString('hex')) }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };
  await assert.rejects(readAll(stating(501e6)), gridError('too-large', /500 MB/));
  await assert.rejects(readAll(stating(1000)), gridError('invalid-file', /wrong size/));
  await assert.rejects(readAll(kml('<a>'.repeat(1000))), gridError('too-large', /levels/));
});
