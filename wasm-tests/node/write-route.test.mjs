import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { loadGrid } from '../../dist/index.js';
import { A, B, C, HOME } from '../fixtures/formats/flight-plans.mjs';
import { moved, Random, sampled } from './random.mjs';
import { rectangle, refusal } from './support.mjs';
import { anyHills, hills, modelOf } from './terrains.mjs';

const grid = await loadGrid({ threads: 1 });
after(() => grid.destroy());
const on = (ground) => grid.createAirspace({ geoid: -8, ground: { height: ground, reference: 'msl' } });
const flat = on(30);

const FORMATS = ['wpml', 'qgc', 'kml', 'geojson'];
const start = Date.parse('2027-03-01T01:00Z');
const route = {
  name: '<b>巡检</b> & "1" ]]>',
  positions: [
    [...HOME, 30],
    [...HOME, 90],
    [...A, 90],
    [...A, 90],
    [...B, 120],
    [...C, 120],
    [...C, 30],
  ],
  reference: 'msl',
  times: [0, 20, 30, 42.5, 70, 100, 160].map((seconds) => new Date(start + 1000 * seconds)),
  horizontalMargin: 15,
  verticalMargin: 5,
  timeMargin: 10,
  clearance: 20,
};
const jsonOf = async (blob) => JSON.parse(await blob.text());
const valuesOf = (xml, name) => [...xml.matchAll(new RegExp(`<wpml:${name}>([^<]*)<`, 'g'))].map(([, value]) => value);
const kmzOf = async (blob) =>
  Object.entries(unzipSync(new Uint8Array(await blob.arrayBuffer()))).map(([name, bytes]) => [name, strFromU8(bytes)]);

for (const format of FORMATS) {
  it(`gets the same flight back from ${format}`, async () => {
    const [back] = await flat.readRoutes(await flat.writeRoute(route, format), { departure: route.times[0] });
    if (format === 'kml' || format === 'geojson') return assert.deepEqual(back, route);
    assert.deepEqual(
      await flat.toEllipsoid(back.positions, back.reference),
      await flat.toEllipsoid(route.positions, 'msl'),
    );
    back.times.forEach((time, i) => assert.ok(Math.abs(time - route.times[i]) <= 2));
  });
}

it('writes what WPML requires, with each height from its own reference', async () => {
  const [[first, template], [second, waylines]] = await kmzOf(await flat.writeRoute(route, 'wpml', { model: 'M3TD' }));
  assert.deepEqual([first, second], ['wpmz/template.kml', 'wpmz/waylines.wpml']);
  const expected = [
    [
      template,
      { heightMode: 'EGM96', height: '90,120,120', ellipsoidHeight: '82,112,112', takeOffRefPoint: '39.1,117.1,22' },
    ],
    [
      waylines,
      {
        executeHeightMode: 'WGS84',
        executeHeight: '82,82,112,112',
        index: '0,1,2,3',
        hoverTime: '12.5',
        waylineId: '0',
      },
    ],
  ];
  for (const [xml, own] of expected) {
    const shared = {
      finishAction: 'autoLand',
      flyToWaylineMode: 'safely',
      globalTransitionalSpeed: '3',
      droneEnumValue: '91',
      templateId: '0',
    };
    for (const [name, value] of Object.entries({ ...shared, ...own }))
      assert.ok(valuesOf(xml, name).join().endsWith(value), name);
  }
});

it('writes a plan of a take-off, waypoints and a landing, latitude first', async () => {
  const { fileType, mission } = await jsonOf(await flat.writeRoute(route, 'qgc'));
  assert.deepEqual([fileType, mission.plannedHomePosition], ['Plan', [39.1, 117.1, 30]]);
  const moves = mission.items.filter(({ command }) => command !== 178);
  assert.deepEqual(
    moves.map(({ command, frame, params }) => [command, frame, params[0], ...params.slice(4)]),
    [
      [22, 0, 0, 39.1, 117.1, 90],
      [16, 0, 12.5, A[1], A[0], 90],
      [16, 0, 0, B[1], B[0], 120],
      [16, 0, 0, C[1], C[0], 120],
      [21, 0, 0, C[1], C[0], 30],
    ],
  );
  assert.deepEqual(
    mission.items.map(({ doJumpId }) => doJumpId),
    mission.items.map((_, i) => i + 1),
  );
});

it('lands only where the route reaches the ground, and takes off from a height of 0', async () => {
  const airspace = grid.createAirspace({ geoid: 0 });
  const positions = [
    [...A, 0],
    [...A, 100],
    [...B, 100],
    [...B, 40],
  ];
  for (const format of ['wpml', 'qgc']) {
    const [back] = await airspace.readRoutes(await airspace.writeRoute({ positions, reference: 'ellipsoid' }, format));
    assert.deepEqual(back.positions, [[...A, 0.001], ...positions.slice(1)]);
  }
});

it('has GeoJSON above the ellipsoid, whatever the route is measured from', async () => {
  const { features } = await jsonOf(await flat.writeRoute({ ...route, reference: 'ground' }, 'geojson'));
  assert.deepEqual(features[0].geometry.coordinates[1], [...HOME, 90 + 30 - 8]);
});

it('follows hills with enough waypoints, and stays in a band that the route just fits', async () => {
  const random = new Random(5);
  for (const [lowest, highest, clearance] of [
    [60, 60, 59.999],
    [30, 110, 20],
    [115, 115, 0],
  ]) {
    const ground = anyHills(random);
    const airspace = on(modelOf(ground));
    await airspace.add({
      geometry: rectangle(117.07, 39.07, 117.13, 39.13),
      lower: 0,
      upper: 120,
      reference: 'ground',
      role: 'keep-in',
    });
    const [from, to] = [moved(HOME, random.real(0, 90), 900), moved(HOME, random.real(180, 270), 900)];
    const given = {
      positions: [
        [...from, 0],
        [...from, lowest],
        [...to, highest],
        [...to, 0],
      ],
      reference: 'ground',
      clearance,
    };
    assert.deepEqual(await airspace.checkRoute(given), []);
    for (const format of FORMATS) {
      const [back] = await airspace.readRoutes(await airspace.writeRoute(given, format));
      assert.deepEqual(await airspace.checkRoute({ ...back, clearance }), [], format);
      const positions = await airspace.toEllipsoid(back.positions, back.reference);
      assert.ok(positions.length > 6 && positions.length < 400, `${positions.length} positions`);
      // Straight legs keep a clearance only from above all that the ground's samples could hide: here, with 2 m more.
      const isLifted = back.reference !== 'ground' && lowest - clearance < 1;
      const [least, most] = isLifted ? [0, 2.15] : [-0.55, 0.55];
      for (const { position } of sampled({ positions: positions.slice(1, -1) }, 3)) {
        const planned = lowest + ((highest - lowest) * (position[1] - from[1])) / (to[1] - from[1]);
        const above = position[2] + 8 - ground(...position);
        assert.ok(
          above > clearance - (back.reference === 'ground' ? 0.55 : 0) && above < 120,
          `${above} m in ${format}`,
        );
        const error = above - planned;
        assert.ok(error > least && error < most, `${error} m off in ${format}`);
      }
    }
  }
});

it('refuses a file that would fly where the route does not', async () => {
  // The route ends just above a low zone, and the aircraft would land in it.
  const airspace = on(30);
  await airspace.add({
    id: 'yard',
    geometry: rectangle(117.103, 39.101, 117.105, 39.103),
    lower: 0,
    upper: 1,
    reference: 'ground',
  });
  const given = {
    positions: [
      [...B, 60],
      [...C, 60],
      [...C, 1.5],
    ],
    reference: 'ground',
  };
  assert.deepEqual(await airspace.checkRoute(given), []);
  for (const format of ['wpml', 'qgc'])
    await assert.rejects(airspace.writeRoute(given, format), refusal('invalid-route', /"yard"/));
});

it('holds the aircraft with its margins in the volumes of F3548, and little more', async () => {
  const airspace = on(modelOf(hills));
  const far = moved(HOME, 50, 3000);
  const given = {
    ...route,
    reference: 'ground',
    positions: [
      [...HOME, 0],
      [...HOME, 60],
      [...far, 100],
    ],
    times: [0, 20, 320].map((seconds) => new Date(start + 1000 * seconds)),
  };
  const file = await airspace.writeRoute(given, 'f3548');
  const [{ volume, time_start }] = (await jsonOf(file)).extents;
  assert.deepEqual(
    [volume.altitude_lower.reference, volume.altitude_upper.units, time_start.format],
    ['W84', 'M', 'RFC3339'],
  );
  await airspace.load(file);
  const random = new Random(3);
  for (const { position, time } of sampled(given, 300)) {
    const height = hills(...position) - 8 + position[2];
    const holds = (metres, up, seconds) =>
      airspace.zonesAt([...moved(position, random.real(0, 360), metres), height + up], {
        time: new Date(time + 1000 * seconds),
      }).length > 0;
    assert.ok(holds(15, random.among([-5, 5]), random.among([-10, 10])));
    assert.ok(!holds(0, 110, 0) && !holds(0, 0, 400));
  }
  assert.deepEqual(airspace.zonesAt(moved(moved(HOME, 50, 1500), 140, 17)), []);
});

it('refuses what a format cannot hold, and what is no route', async () => {
  const fast = { ...route, times: route.times.map((time) => new Date(start + (time - start) / 4)) };
  await assert.rejects(flat.writeRoute(fast, 'wpml'), refusal('invalid-route', /15 m\/s/));
  await assert.rejects(flat.writeRoute({ ...route, times: undefined }, 'f3548'), refusal('invalid-route', /times/));
  for (const format of [...FORMATS, 'f3548']) {
    await assert.rejects(flat.writeRoute({ ...route, margin: 30 }, format), refusal('invalid-option', /"margin"/));
  }
  await assert.rejects(flat.writeRoute(route, 'gpx'), refusal('invalid-option', /wpml/));
  await assert.rejects(flat.writeRoute(route, 'wpml', { model: 'toString' }), refusal('invalid-option', /M30/));
  await assert.rejects(flat.writeRoute({ ...route, reference: undefined }, 'kml'), refusal('missing-reference'));
  await assert.rejects(flat.writeRoute({ positions: [A, B], reference: 'msl' }, 'kml'), refusal('invalid-position'));
  await assert.rejects(
    grid.createAirspace().writeRoute({ ...route, reference: 'ground' }, 'qgc'),
    refusal('missing-ground'),
  );
});

it('keeps the clearance over ridges, at the top speed, and moves only where it must', async () => {
  const ridges = (lon) => 400 + 60 * Math.abs(((300 * lon) % 2) - 1);
  const airspace = on(modelOf(ridges));
  const positions = [HOME, moved(HOME, 80, 1500)].map((place) => [...place, 30]);
  const given = { positions, reference: 'ground', clearance: 30, times: [new Date(start), new Date(start + 100_000)] };
  assert.deepEqual(await airspace.checkRoute(given), []);
  const [back] = await airspace.readRoutes(await airspace.writeRoute(given, 'wpml'), { departure: given.times[0] });
  assert.deepEqual(await airspace.checkRoute({ ...back, clearance: 30 }), []);
  const lifts = sampled(back, 1).map(({ position }) => position[2] + 8 - ridges(...position) - 30);
  assert.ok(Math.min(...lifts) < 1 && Math.max(...lifts) < 10.1, `${lifts}`);
});
