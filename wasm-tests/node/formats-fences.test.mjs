import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import {
  collection,
  ellipsoid,
  feature,
  gridError,
  ground,
  limitsOf,
  point,
  readAll,
  readOne,
  triangle,
  withLimits,
} from '../fixtures/formats/support.mjs';
import { clearance, metresBetween, Random } from './random.mjs';

const corners = triangle.coordinates[0].slice(0, 3);

test('F3548: volumes are found wherever a message holds them', async () => {
  const altitude = (value) => ({ value, reference: 'W84', units: 'M' });
  const time = (value) => ({ value, format: 'RFC3339' });
  const outline_polygon = { vertices: corners.map(([lng, lat]) => ({ lng, lat })) };
  const outline_circle = { center: { lng: 117, lat: 39 }, radius: { value: 300.125, units: 'M' } };
  const volumes = [
    {
      volume: { outline_polygon, outline_circle: null, altitude_lower: altitude(-7.5), altitude_upper: altitude(114) },
      time_start: time('2027-03-01T00:00:00Z'),
      time_end: time('2027-03-01T01:00:00Z'),
    },
    { volume: { outline_circle } },
  ];
  const messages = [volumes, { extents: volumes }, { constraints: [{ reference: { id: 'c' }, details: { volumes } }] }];
  for (const message of messages) {
    const [polygon, circle] = await readAll(JSON.stringify(message));
    assert.deepEqual(polygon, {
      geometry: { type: 'Polygon', coordinates: [corners] },
      geodesic: true,
      lower: ellipsoid(-7.5),
      upper: ellipsoid(114),
      active: [{ start: '2027-03-01T00:00:00Z', end: '2027-03-01T01:00:00Z' }],
      properties: {},
    });
    assert.deepEqual([circle.geometry, circle.radius, ...limitsOf(circle)], [point, 300.125, ground(0), Infinity]);
  }
});

const waypoints = (...items) =>
  [
    'QGC WPL 110',
    ...items.map(([command, first, [lon, lat]], i) => [i, 0, 0, command, first, 0, 0, 0, lat, lon, 0, 0].join('\t')),
  ].join('\r\n');
const vertices = (command) => corners.map((corner) => [command, 3, corner]);

test('the fences of DJI, QGroundControl and Mission Planner have their roles', async () => {
  const dji = (geofence_type, geometry, properties) => ({
    ...feature({ enable: true, ...properties }, geometry),
    geofence_type,
  });
  const polygon = { type: 'Polygon', coordinates: [corners] };
  const mission = waypoints([5000, 0, [117, 39]], ...vertices(5001), ...vertices(5002), [5004, 20.5, [117, 39]]);
  const files = [
    collection(
      dji('dfence', polygon, { radius: 0 }),
      dji('dfence', polygon, { enable: false }),
      dji('nfz', polygon),
      dji('nfz', point, { radius: 20.5 }),
    ),
    {
      fileType: 'Plan',
      geoFence: {
        polygons: [true, false].map((inclusion) => ({
          inclusion,
          polygon: corners.map((corner) => corner.toReversed()),
        })),
        circles: [{ inclusion: false, circle: { center: [39, 117], radius: 20.5 } }],
      },
    },
    mission,
    mission.replaceAll('.', ','),
  ];
  for (const file of files) {
    assert.deepEqual(
      (await readAll(file, withLimits)).map(({ role = 'keep-out', geometry, radius }) => [role, geometry, radius]),
      [['keep-in', polygon, undefined], ['keep-out', polygon, undefined], ['keep-out', point, 20.5]], // prettier-ignore
    );
    await assert.rejects(readAll(file), gridError('missing-limit'));
  }
});

test('doubt makes a keep-in zone smaller, or refuses it', async () => {
  const read = (properties, options) =>
    readOne(feature({ role: 'keep-in', lower: 'SFC', upper: 'FL50', radius: 1000, ...properties }, point), options);
  assert.equal((await read({}, { flightLevelMargin: 100 })).upper.height, 1424);
  assert.equal((await read({ uom: 'ft' })).radius, 304.8);
  await assert.rejects(read({ windows: [['04-15', '07-31']] }), gridError('invalid-time'));
  await assert.rejects(
    read({ applicability: [{ schedule: [{ startEvent: 'SR', endEvent: 'SS' }] }] }),
    gridError('invalid-time'),
  );
});

test('positions with a radius are a corridor if they permit, and an area if they forbid', async () => {
  const table = (role) => `role,coordinates,radius\n${role},"117,39; 117.1,39; 117,39.1",200`;
  assert.equal((await readOne(table('keep-out'), withLimits)).geometry.type, 'Polygon');
  assert.equal((await readOne(table('keep-in'), withLimits)).geometry.type, 'LineString');
});

test('a plan without a whole fence is refused', async () => {
  await assert.rejects(
    readAll({ fileType: 'Plan', geoFence: { polygons: [] } }),
    gridError('invalid-file', /readRoutes/),
  );
  await assert.rejects(readAll(waypoints([16, 0, [117, 39]])), gridError('invalid-file', /readRoutes/));
  await assert.rejects(readAll(waypoints(...vertices(5002).slice(1))), gridError('invalid-file', /line 2.*3 vertices/));
});

test('several inclusion fences permit only what they all hold', async () => {
  const grid = await loadGrid({ threading: 'worker' });
  const random = new Random(5);
  const zone = () => ({ lower: 0, upper: 120, reference: 'ellipsoid' });
  for (const centre of [
    [117, 39],
    [180, -35],
  ]) {
    // prettier-ignore
    const rings = [0, 1].map(() => random.zone(random.near(centre, 100), 400).geometry.coordinates[0]);
    const polygons = rings.map((ring) => ({ inclusion: true, polygon: ring.map((each) => each.toReversed()) }));
    const circles = [{ inclusion: true, circle: { center: centre.toReversed(), radius: 250 } }];
    const items = rings.flatMap((ring) => ring.map((each) => [5001, ring.length, each]));
    for (const file of [
      { fileType: 'Plan', geoFence: { polygons, circles } },
      waypoints([5003, 250, centre], ...items),
    ]) {
      const airspace = grid.createAirspace();
      await airspace.load(file, { zone });
      assert.deepEqual(
        airspace.zones.map(({ role }) => role),
        ['keep-in'],
      );
      for (let i = 0; i < 1000; i++) {
        const position = random.near(centre, 300);
        const clearances = rings.map((ring) => clearance({ coordinates: [ring] }, position));
        const outside = Math.max(metresBetween(centre, position) - 250, ...clearances);
        if (outside > 0 || outside < -0.1)
          assert.equal(airspace.zonesAt(position).length, +(outside < 0), `${position}`);
      }
    }
  }
  const load = (...items) => grid.createAirspace().load(waypoints(...items), { zone, skipInvalid: true });
  const home = [5003, 250, [117, 39]];
  await assert.rejects(load(home, [5003, 250, [118, 39]]), gridError('invalid-geometry', /no area in common/));
  await assert.rejects(load(home, [5003, -5, [117, 39]]), gridError('invalid-geometry', /radius -5/));
  grid.destroy();
});
