import geographiclib from 'geographiclib-geodesic';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import inPolygon from 'point-in-polygon-hao';
import {
  gridError,
  ground,
  limitsOf,
  msl,
  readAll,
  readOne,
  readVolumes,
  withLimits,
} from '../fixtures/formats/support.mjs';

const airspace = (...lines) => ['AC R', 'AN Range *1', 'AL GND', 'AH 2000', ...lines, ''].join('\n');
const CENTRE = 'V X=39:00:00 N 117:00:00 E';

function destination(bearing, metres) {
  const { lon2, lat2 } = geographiclib.Geodesic.WGS84.Direct(39, 117, bearing, metres);
  return [lon2, lat2];
}
const written = (...course) => destination(...course).map((degrees, i) => degrees.toFixed(9) + 'EN'[i]).reverse().join(' '); // prettier-ignore

test('circles, polygons and airways, in feet above sea level', async () => {
  const points = ['39:00:00N 117:00:00E * a corner', '39:00.0 n 117:30.0 e', '39:30:00 N, 117:00:00 E'];
  const text = [
    '\uFEFF* A comment\nA title\n',
    airspace('AT 39:00:00 N 117:00:00 E', 'SP 0,1,0,0,255', CENTRE, 'DC 2.5'),
    'TO A river\nDP 10:00:00 N 10:00:00 E\n',
    airspace(...points.map((point) => `dp ${point}`)).replace('2000', 'FL 65'),
    airspace('V W=2', ...points.map((point) => `DY ${point}`)).replace('2000', '100m GND'),
  ].join('');
  const corners = [[117, 39], [117.5, 39], [117, 39.5]]; // prettier-ignore
  for (const data of [
    text,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('AC R\nAN Range *1', 'AN Range *1\nAC R').replace(/TO .*\n.*\n/, ''),
  ]) {
    const zones = await readAll(data, { unit: 'm', reference: 'ellipsoid' });
    assert.deepEqual(
      zones.map((zone) => [zone.name, zone.geometry.coordinates, zone.radius, zone.geodesic, ...limitsOf(zone)]),
      [
        ['Range *1', [117, 39], 4630, undefined, ground(0), msl(609.6)],
        ['Range *1', [corners], undefined, true, ground(0), msl(1981.2)],
        ['Range *1', corners, 1852, true, ground(0), ground(100)],
      ],
    );
  }
});

test('an outline of two points is a cable', async () => {
  const { geometry, radius } = await readOne(airspace('DP 39:00:00 N 117:00:00 E', 'DP 39:00:10 N 117:00:00 E'));
  assert.deepEqual([geometry.type, radius], ['LineString', 22]);
});

test('an arc is never cut short, whether it bulges or bites', async () => {
  const [inner, outer] = [5 * 1852, 40 * 1852];
  const forms = [
    airspace(CENTRE, 'DA 40, 300, 60', 'V D=-', 'DA 5, 60, 300'),
    airspace(CENTRE, 'V D=-', 'DA 40,60,-60', 'V D=+', 'DA 5,300,420'),
    airspace(
      CENTRE,
      `DB ${written(300, outer)}, ${written(60, outer)}`,
      'V D=-',
      `DB ${written(60, inner)},${written(300, inner)}`,
    ),
    `geometry\n${written(300, outer)} - ARC(39N 117E, 40, cw) - ${written(60, outer)} - ${written(60, inner)} - ARC(39N 117E, 5, ccw) - ${written(300, inner)}`,
  ];
  for (const text of forms) {
    const [ring] = (await readOne(text, withLimits)).geometry.coordinates;
    const holds = (...course) => inPolygon(destination(...course), [[...ring, ring[0]]]) !== false;
    for (let bearing = -59.9; bearing < 60; bearing += 0.173) {
      assert.ok(holds(bearing, outer - 0.01) && holds(bearing, inner + 0.01), `${bearing}`);
      assert.ok(!holds(bearing, outer + 0.3) && !holds(bearing, inner - 0.3), `${bearing}`);
    }
    assert.ok(!holds(180, 20_000));

    const keepIn = { zone: () => ({ ...withLimits.zone(), role: 'keep-in' }) };
    const [within] = (await readOne(text, keepIn)).geometry.coordinates;
    const permits = (...course) => inPolygon(destination(...course), [[...within, within[0]]]) !== false;
    for (let bearing = -59.9; bearing < 60; bearing += 0.173) {
      assert.ok(!permits(bearing, outer + 0.01) && !permits(bearing, inner - 0.01), `${bearing}`);
      assert.ok(permits(bearing, outer - 0.3) && permits(bearing, inner + 0.3), `${bearing}`);
    }
  }
});

test('an arc whose ends lie at different radii takes the larger', async () => {
  const text = airspace(CENTRE, 'DP 39:00:00 N 117:00:00 E', `DB ${written(0, 10_000)}, ${written(90, 10_040)}`);
  const [ring] = (await readOne(text)).geometry.coordinates;
  assert.ok(inPolygon(destination(1, 10_039), [[...ring, ring[0]]]));
});

test('a line that is not understood fails its airspace, and no other', async () => {
  const lines = [
    'DP 39:00:00 117:00:00',
    'PD 39:00:00 N 117:00:00 E',
    'DC wide',
    'V D=left',
    'DA 5, 10',
    'DB 39:00:00 N 117:00:00 E',
    '39:00:00 N 117:00:00 E',
  ];
  for (const line of lines) {
    const [bad, good] = await readVolumes(airspace(CENTRE, line) + airspace(CENTRE, 'DC 1'));
    assert.match(bad.fault.message, /^Line 6: /, line);
    assert.equal(good.zone.radius, 1852);
  }
  await assert.rejects(readAll(airspace('DC 1')), gridError('invalid-geometry', /centre/));
  await assert.rejects(readAll(airspace(CENTRE, 'DC 1').replace('2000', 'NOTAM')), gridError('invalid-limit', /NOTAM/));
  await assert.rejects(readAll(airspace('AH 3000', CENTRE, 'DC 1')), gridError('invalid-limit', /disagree/));
});
