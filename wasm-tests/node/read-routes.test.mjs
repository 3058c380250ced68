import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import * as files from '../fixtures/formats/flight-plans.mjs';
import { metresBetween, Random, sampled } from './random.mjs';
import { refusal } from './support.mjs';
import { hills, modelOf } from './terrains.mjs';

const { A, B, C, HOME, csv, item, kmz, order, plan, waypoints } = files;
const grid = await loadGrid({ threads: 1 });
after(() => grid.destroy());
const bare = grid.createAirspace({ geoid: -8 });
const hilly = grid.createAirspace({ geoid: -8, ground: { height: modelOf(hills), reference: 'msl' } });

const departure = '2027-03-01T09:00+08:00';
const at = (place, ...heights) => heights.map((height) => [...place, height]);
const level = (height, ...places) => places.map((place) => [...place, height]);
const read = async (data, options, airspace = bare) => (await airspace.readRoutes(data, options))[0];
const secondsOf = ({ times }) => times.slice(1).map((time, i) => (time - times[i]) / 1000);

function assertNear(actual, expected, tolerance = 0.002) {
  assert.equal(actual.length, expected.length);
  actual.forEach((value, i) => assert.ok(Math.abs(value - expected[i]) <= tolerance, `${actual} is not ${expected}`));
}

describe("DJI's WPML", () => {
  it('takes off, flies, and returns at the height for that', async () => {
    const route = await read(kmz(), { departure });
    assert.equal(route.reference, 'ellipsoid');
    assert.deepEqual(route.positions, [
      ...at(HOME, 30, 80),
      ...level(80, A, B, C),
      ...at(C, 110),
      ...at(HOME, 110, 30),
    ]);
    assert.deepEqual(route.times[0], new Date(departure));
    const [ha, ab, bc, ch] = [HOME, A, B, C].map((from, i) => metresBetween(from, [A, B, C, HOME][i]));
    assertNear(secondsOf(route), [5, ha / 10, ab / 5, bc / 5, 3, ch / 10, 8]);
    assertNear(secondsOf(await read(kmz(), { departure, climbRate: 2 })).slice(0, 2), [25, ha / 10]);
  });

  it('reaches the first waypoint in each of the ways that there are', async () => {
    const start = async (config) => (await read(kmz({ config: { finishAction: 'noAction', ...config } }))).positions;
    assert.deepEqual(await start({ flyToWaylineMode: 'pointToPoint' }), [...at(HOME, 30, 50), ...level(80, A, B, C)]);
    assert.deepEqual(await start({ takeOffSecurityHeight: 70 }), [
      ...at(HOME, 30, 100),
      ...at(A, 100),
      ...level(80, A, B, C),
    ]);
    assert.deepEqual((await start({ finishAction: 'gotoFirstWaypoint' })).slice(-2), level(80, C, A));
    assert.deepEqual((await start({ finishAction: 'autoLand' })).slice(-2), at(C, 80, 30));
    const landed = await read(kmz({ config: { finishAction: 'autoLand' } }), {}, hilly);
    assertNear(landed.positions.at(-1), [...C, hills(...C) - 8]);
  });

  it('never guesses the take-off point', async () => {
    const zero = kmz({ config: { takeOffRefPoint: `${HOME[1]},${HOME[0]},0` } });
    await assert.rejects(read(zero, {}, hilly), refusal('missing-reference', /takeOff/));
    await assert.rejects(read(zero, { takeOff: 5 }), refusal('missing-reference', /takeOff/));
    const given = await read(zero, { takeOff: { height: 5, reference: 'msl' } });
    assert.deepEqual([given.reference, given.positions[2]], ['msl', [...A, 55]]);
    const takeOff = { height: 2, reference: 'ground' };
    assertNear((await read(zero, { takeOff }, hilly)).positions[3], [...B, hills(...HOME) - 8 + 52]);

    const nowhere = kmz({ config: { takeOffRefPoint: undefined } });
    await assert.rejects(read(nowhere, { takeOff }, hilly), refusal('missing-reference', /option home/));
    assert.deepEqual(await read(nowhere, { takeOff, home: HOME }, hilly), await read(zero, { takeOff }, hilly));
  });

  it("keeps the wayline's reference apart from the template's", async () => {
    const template = { waylineCoordinateSysParam: { heightMode: 'EGM96' } };
    const route = await read(kmz({ template, wayline: { executeHeightMode: 'WGS84' } }));
    assert.deepEqual([route.reference, route.positions[2]], ['ellipsoid', [...A, 50]]);
    const unsaid = { executeHeightMode: undefined };
    await assert.rejects(read(kmz({ template, wayline: unsaid })), refusal('missing-reference'));
    const relative = { waylineCoordinateSysParam: { heightMode: 'relativeToStartPoint' } };
    assert.deepEqual(await read(kmz({ template: relative, wayline: unsaid })), await read(kmz()));
  });

  it('reads a template of waypoints alone, and refuses one of a survey', async () => {
    const points = [
      { at: A, useGlobalHeight: 1 },
      { at: B, height: 70, ellipsoidHeight: 62 },
    ];
    const folder = {
      templateType: 'waypoint',
      waylineCoordinateSysParam: { heightMode: 'relativeToStartPoint' },
      globalHeight: 40,
      points,
    };
    const text = (more) => files.wpmlDocument({ finishAction: 'noAction' }, [{ ...folder, ...more }]);
    assert.deepEqual((await read(text(), { takeOff: 10, reference: 'msl' })).positions, [...at(A, 50), ...at(B, 80)]);
    await assert.rejects(read(text({ templateType: 'mapping3d' })), refusal('unsupported-format', /survey/));
  });

  it('hovers, and widens its margin by what a turn cuts off', async () => {
    const turn = { waypointTurnMode: 'coordinateTurn', waypointTurnDampingDist: 20 };
    const actionGroup = { action: { actionActuatorFunc: 'hover', actionActuatorFuncParam: { hoverTime: 7 } } };
    const points = [{ at: A, actionGroup, waypointSpeed: 2 }, { at: B, waypointTurnParam: turn }, { at: C }];
    const route = await read(kmz({ points: points.map((each) => ({ ...each, executeHeight: 50 })) }), { departure });
    assertNear(secondsOf(route).slice(2, 4), [7, metresBetween(A, B) / 2]);
    // A quarter circle of 20 m is at most this far from its tangents.
    assert.ok(route.horizontalMargin >= 20 * (1 - Math.SQRT1_2) && route.horizontalMargin <= 10);
  });
});

describe('MAVLink missions', () => {
  const items = [
    item(22, HOME, 20),
    order(178, 1, 8),
    item(16, A, 50, { params: [4] }),
    item(16, B, 120, { frame: 0 }),
    order(20),
  ];

  it('are the same from both apps, with each height from its own frame', async () => {
    const route = await read(plan(items), { departure });
    assert.equal(route.reference, 'msl');
    assert.deepEqual(route.positions, [...at(HOME, 30, 50), ...at(A, 80, 80), ...at(B, 120), ...at(HOME, 120, 30)]);
    assertNear(secondsOf(route).slice(0, 3), [4, Math.hypot(metresBetween(HOME, A), 30) / 8, 4]);
    assert.deepEqual(await read(waypoints(items), { departure, speed: 5 }), route);
    await assert.rejects(read(waypoints(items), { departure }), refusal('invalid-option', /speed/));
    assert.deepEqual((await read(plan(items), { returnHeight: 100 })).positions.slice(-3), [
      ...at(B, 130),
      ...at(HOME, 130, 30),
    ]);
  });

  it('take a home at 0 m for one whose height is not known', async () => {
    const file = plan(items, { plannedHomePosition: [HOME[1], HOME[0], 0] });
    await assert.rejects(read(file), refusal('missing-reference', /takeOff/));
    assert.deepEqual(await read(file, { takeOff: 30, reference: 'msl' }), await read(plan(items)));
  });

  it('fly surveys, jumps, loiters and landings', async () => {
    const survey = {
      type: 'ComplexItem',
      TransectStyleComplexItem: { Items: [item(16, A, 50), order(206, 25), item(16, B, 50)] },
    };
    assert.deepEqual((await read(plan([survey, item(21, C)]))).positions, [
      ...at(HOME, 30),
      ...level(80, HOME, A, B, C),
      ...at(C, 30),
    ]);
    const loop = (times) => plan([item(16, A, 50), item(16, B, 50), order(177, 1, times), item(16, C, 50)]);
    assert.deepEqual((await read(loop(2))).positions.slice(2), level(80, A, B, A, B, A, B, C));
    assert.deepEqual((await read(loop(-1))).positions.slice(2), level(80, A, B, A, B));
    await assert.rejects(read(loop(-1), { departure }), refusal('invalid-time', /without a known end/));
    await assert.rejects(read(loop(1e9)), refusal('too-large'));
    assert.equal((await read(plan([item(18, A, 50, { params: [2, 0, -35] })]))).horizontalMargin, 35);
  });

  it('refuse what has a path that the file does not tell', async () => {
    const scan = { type: 'ComplexItem', complexItemType: 'StructureScan' };
    for (const [odd, cause] of [
      [scan, /StructureScan/],
      [order(179), /command 179/],
      [item(16, A, 5, { frame: 1 }), /frame 1/],
    ]) {
      await assert.rejects(read(plan([item(16, A, 50), odd])), refusal('unsupported-format', cause));
    }
    await assert.rejects(read(waypoints([], item(5003, A, 0, { params: [20] }))), refusal('invalid-file', /use load/));
  });

  it('follow the ground in its frame, even between legs that do not', async () => {
    const terrain = [A, B, C].map((place) => item(16, place, 60, { frame: 10 }));
    const whole = await read(plan(terrain));
    assert.deepEqual([whole.reference, whole.positions], ['ground', [...at(HOME, 0), ...level(60, HOME, A, B, C)]]);

    const route = await read(
      plan([...terrain, order(20)], { plannedHomePosition: [HOME[1], HOME[0], hills(...HOME)] }),
      {},
      hilly,
    );
    const positions = await hilly.toEllipsoid(route.positions, route.reference);
    assertNear(positions.at(-2), [...HOME, hills(...C) - 8 + 60]);
    for (const { position } of sampled({ positions: positions.slice(1, -2) }, 4)) {
      assertNear([position[2]], [hills(...position) - 8 + 60], 0.2);
    }
  });
});

describe('lines', () => {
  const positions = [...at(A, 50), ...at(B, 60.5), ...at(C, 70)];
  const times = ['00', '30', '59'].map((seconds) => `2027-03-01T01:00:${seconds}Z`);
  const expected = { name: '巡检', positions, reference: 'msl' };

  it('are the same in every format', async () => {
    const rows = positions.map(([lon, lat, height]) => `${lat};${lon};${height};巡检`.replaceAll('.', ','));
    for (const file of [
      files.gpx('rte', positions, times),
      files.kmlLine(positions, 'absolute'),
      files.geoJsonLine(positions, { name: '巡检', reference: 'AMSL' }),
      csv('Title\n\nLatitude;Longitude;Altitude (m AMSL);Route', rows),
      csv(
        '序号,经度,纬度,海拔,航线',
        [2, 0, 1].map((i) => [i + 1, ...positions[i], '巡检']),
      ),
      csv('name,wkt,reference', [`巡检,"LINESTRING Z (${positions.map((each) => each.join(' '))})",msl`]),
    ]) {
      assert.deepEqual(await bare.readRoutes(new Blob([file])), [expected], file);
    }
    const typed = positions.map(([lon, lat, height]) => `${lat}N ${lon}E ${height}m`).join('\n');
    assert.deepEqual(await read(typed, { reference: 'msl' }), { positions, reference: 'msl' });
  });

  it('have the times of a track, moved to a departure', async () => {
    assert.deepEqual(
      (await read(files.gpx('trk', positions, times))).times,
      times.map((time) => new Date(time)),
    );
    const moved = await read(files.gpx('trk', positions, times), { departure: '2027-05-05T00:00Z' });
    assert.deepEqual([moved.times[0], secondsOf(moved)], [new Date('2027-05-05T00:00Z'), [30, 29]]);
    await assert.rejects(read(files.gpx('trk', positions, [...times].reverse())), refusal('invalid-time'));
  });

  it('get no height or reference that nobody stated', async () => {
    for (const file of [files.geoJsonLine(positions), csv('lon,lat,alt', positions)]) {
      await assert.rejects(read(file), refusal('missing-reference', /option reference/));
      assert.equal((await read(file, { reference: 'ground' })).reference, 'ground');
    }
    for (const file of [files.kmlLine(positions), files.gpx('rte', [A, B, C]), csv('lon,lat', [A, B, C])]) {
      await assert.rejects(read(file, { reference: 'msl' }), refusal('missing-limit', /option height/));
      assert.deepEqual((await read(file, { height: 40, reference: 'ground' })).positions, level(40, A, B, C));
    }
    await assert.rejects(
      read(
        csv(
          'lon,lat,alt,altitudemode',
          level(5, A, B).map((row) => [...row, 1]),
        ),
        { reference: 'msl' },
      ),
      refusal('invalid-limit', /altitudemode/),
    );
  });

  it('read the units, references and speeds in a table', async () => {
    const table = csv('lon,lat,relative_alt(ft),speed(km/h)', [
      [...A, 100, 36],
      [...B, 100, 0],
      [...C, 100, 0],
    ]);
    const route = await read(table, { takeOff: 10, reference: 'msl', departure });
    assert.deepEqual(route.positions, level(10 + 30.48, A, B, C));
    assertNear(secondsOf(route), [metresBetween(A, B) / 10, metresBetween(B, C) / 10]);
  });
});

it('refuses wrong options', async () => {
  for (const options of [{ takeoff: 5 }, { speed: 0 }, { takeOff: '5' }, { reference: 'agl' }, { returnHeight: NaN }]) {
    await assert.rejects(read(kmz(), options), refusal('invalid-option'));
  }
  await assert.rejects(read(kmz(), { signal: AbortSignal.abort() }), refusal('aborted'));
});

it('gives routes that can be checked, or a clear error, for damaged files', async () => {
  const positions = level(50, A, B, C);
  const mission = [
    item(22, HOME, 20),
    order(178, 1, 8),
    item(82, A, 50),
    order(177, 3, 2),
    item(19, B, 60, { frame: 10 }),
    item(21, C),
  ];
  const points = [A, B, C].map((place) => ({
    at: place,
    executeHeight: 50,
    waypointTurnParam: { waypointTurnMode: 'coordinateTurn' },
  }));
  const config = { finishAction: 'goHome', takeOffRefPoint: '39.1,117.1,30', globalRTHHeight: 80 };
  const texts = [
    files.wpmlDocument(config, [{ executeHeightMode: 'WGS84', autoFlightSpeed: 5, points }]),
    plan(mission),
    waypoints(mission),
    files.gpx('trk', positions, Array(3).fill('2027-03-01T01:00:00Z')),
    files.kmlLine(positions, 'absolute'),
    files.geoJsonLine(positions, { reference: 'msl', horizontalMargin: 5 }),
    csv(
      'seq,lon,lat,alt(ft),speed',
      positions.map((position, i) => [i, ...position, 5]),
    ),
  ];
  const level5 = grid.createAirspace({ geoid: -8, ground: { height: 5, reference: 'msl' } });
  const random = new Random(7);
  const words = ['', '0', '-1', '1e999', '1e30', 'null', '"x"', '[]', '{}', 'NaN', '-91', '400', '0.5', 'true'];
  const outcomes = new Set();
  for (let round = 0; round < Number(process.env.BDG_ROUNDS ?? 700); round++) {
    const tokens = random.among(texts).split(/(-?[\d.]+|\w+)/);
    for (let count = random.among([1, 1, 2]); count > 0; count--) {
      tokens[Math.floor(random.real(0, tokens.length))] = random.among([random.among(words), random.among(tokens)]);
    }
    const text = tokens.join('');
    const options = { reference: 'msl', speed: 5, ...(round % 2 && { departure }) };
    const routes = await level5.readRoutes(text, options).catch((error) => {
      assert.equal(error.name, 'GridError', `${error.stack} for ${text}`);
      outcomes.add(error.code);
      return [];
    });
    for (const route of routes) {
      outcomes.add('read');
      assert.ok(route.positions.flat().every(Number.isFinite), text);
      assert.ok(
        (route.times ?? []).every((time, i) => time >= (route.times[i - 1] ?? time)),
        text,
      );
    }
  }
  assert.ok(outcomes.has('read') && outcomes.has('invalid-file') && outcomes.has('invalid-position'));
});
