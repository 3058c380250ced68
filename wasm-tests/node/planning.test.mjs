import assert from 'node:assert/strict';
import { after as afterAll, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { after, airspaceWith, BAND, climbOf, frameAt, lengthOf, planned } from './planning.mjs';
import { earth, metresBetween, moved, sampled } from './random.mjs';
import { refusal } from './support.mjs';
import { hills, modelOf, slowModelOf } from './terrains.mjs';

const grid = await loadGrid({ threads: 1 });
afterAll(() => grid.destroy());
const { at, box, fence } = frameAt();
const trip = { ...BAND, from: at(0, 0, 50), to: at(2000, 0, 50) };

test('open sky takes one leg, and the route keeps the fields of the request', async () => {
  const airspace = await airspaceWith(grid, [box(900, 30, 1100, 200)]);
  assert.deepEqual(await planned(airspace, trip), {
    positions: [trip.from, trip.to],
    reference: 'ellipsoid',
    horizontalMargin: 10,
    verticalMargin: 10,
  });
});

test('ends outside the band are joined by vertical legs, and via is passed in order', async () => {
  const request = { ...BAND, from: at(0, 0, 0), via: [at(500, 500, 60), at(900, 0, 30)], to: at(2000, 0, 200) };
  const { positions } = await planned(grid.createAirspace(), request);
  assert.deepEqual(positions, [at(0, 0, 0), at(0, 0, 30), ...request.via, at(2000, 0, 120), request.to]);
});

test('it goes round a tower in one turn, within a thousandth of the shortest way', async () => {
  const route = await planned(await airspaceWith(grid, [box(990, -100, 1010, 100)]), trip);
  assert.equal(route.positions.length, 3);
  assert.ok(lengthOf(route) < 1.001 * (2 * Math.hypot(990, 110) + 20), `${lengthOf(route)}`);
});

test('it does not climb to save a few metres, but does to save many', async () => {
  const wall = (half) => airspaceWith(grid, [box(990, -half, 1010, half, { upper: 90 })]);
  assert.equal(climbOf(await planned(await wall(60), trip)), 0);
  const over = await planned(await wall(600), trip);
  assert.ok(over.positions.length <= 4 && lengthOf(over) < 2004 && climbOf(over) < 55, JSON.stringify(over));
});

test('it passes under, over and under, where nothing else is open', async () => {
  const wall = (x, lower, upper) => box(x, -9000, x + 20, 9000, { lower, upper });
  const airspace = await airspaceWith(grid, [wall(500, 55, 500), wall(1000, 0, 95), wall(1500, 55, 500)]);
  const route = await planned(airspace, trip);
  assert.ok(route.positions.length <= 6 && lengthOf(route) < 2015, JSON.stringify(route));
});

test('it starts close to a wall, and ends straight above the start', async () => {
  const airspace = await airspaceWith(grid, [
    box(-50, -300, -10.5, 300),
    box(-20, -40, 60, 40, { lower: 65, upper: 75 }),
  ]);
  assert.ok(lengthOf(await planned(airspace, { ...trip, to: at(-500, 0, 50) })) < 1000);
  assert.ok(lengthOf(await planned(airspace, { ...trip, to: at(0, 0, 100) })) < 170);
  assert.equal(lengthOf(await planned(airspace, { ...trip, to: trip.from })), 0);
});

test('it sees each change at once, and heeds the filter', async () => {
  const airspace = grid.createAirspace();
  const legs = async (options) => (await planned(airspace, trip, options)).positions.length - 1;
  assert.equal(await legs(), 1);
  await airspace.add(box(990, -100, 1010, 100, { id: 'tower' }));
  assert.equal(await legs(), 2);
  assert.equal(await legs({ filter: ({ id }) => id !== 'tower' }), 1);
  await airspace.update('tower', { upper: 10 });
  assert.equal(await legs(), 1);
  await airspace.update('tower', { upper: 200 });
  const fault = new Error('Of the filter');
  await assert.rejects(airspace.planRoute(trip, { filter: () => assert.ifError(fault) }), /Of the filter/);
});

test('a zone that comes while it waits for the ground is avoided', async () => {
  let onAsk = () => airspace.add(box(990, -100, 1010, 100, { upper: 5000 }));
  const height = async (lonLat) => {
    await onAsk?.();
    onAsk = undefined;
    return modelOf(hills)(lonLat);
  };
  const airspace = grid.createAirspace({ ground: { height, reference: 'ellipsoid' }, geoid: 0 });
  assert.equal((await planned(airspace, { ...trip, reference: 'ground' })).positions.length, 3);
});

test('it stays in keep-in zones, across the borders that they share', async () => {
  const keepIn = (...sides) => box(...sides, { role: 'keep-in', upper: 100 });
  const zones = [keepIn(-50, -50, 50, 600), keepIn(50, 500, 1950, 600), keepIn(1950, -50, 2050, 600)];
  const airspace = await airspaceWith(grid, zones);
  const route = await planned(airspace, trip);
  assert.ok(route.positions.length === 4 && lengthOf(route) < 2970, JSON.stringify(route));
  await assert.rejects(
    airspace.planRoute({ ...trip, to: at(1000, 0, 50) }),
    refusal('no-route', /goal.*outside the keep-in/),
  );
  assert.equal((await planned(airspace, trip, { filter: () => false })).positions.length, 2);
});

test('it follows a channel cut out of a combined zone, and stays in a combined keep-in zone', async () => {
  const zones = [box(900, -900, 1100, 900, { id: 'wall' }), box(800, 100, 1200, 140, { id: 'channel' })];
  const airspace = await airspaceWith(grid, [...zones, box(-100, -1000, 2100, 1000, { id: 'all', role: 'keep-in' })]);
  await airspace.addCombined({ id: 'gated', include: ['wall'], exclude: ['channel'] });
  await airspace.addCombined({ id: 'rest', include: ['all'], exclude: ['wall'] });
  const only = (wanted) => ({ filter: ({ id }) => id === wanted });
  assert.ok(lengthOf(await planned(airspace, trip, only('gated'))) < 2020);
  assert.ok(Math.abs(lengthOf(await planned(airspace, trip, only('rest'))) - 2770) < 15);
});

test('it avoids cells, corridors and the cells of a level', async () => {
  const airspace = await airspaceWith(grid, [box(1490, -100, 1510, 100)]);
  await airspace.addCells({ codes: [grid.encode(at(500, 0, 50), 5)] });
  await airspace.addRoute({ ...BAND, verticalMargin: 100, positions: [at(1000, -200, 50), at(1000, 200, 50)] });
  const lengths = [];
  for (const level of [undefined, 8, 7, 5, 4]) {
    const far = level === 4 ? { from: at(-3000, 0, 50), to: at(5000, 0, 50) } : {};
    lengths.push(lengthOf(await planned(airspace, { ...trip, ...far }, { level })));
  }
  assert.ok(
    lengths.slice(0, 3).every((metres) => metres < 2070),
    `${lengths}`,
  );
});

test('it keeps its band and its clearance over hills, whatever its heights are measured from', async () => {
  const airspace = grid.createAirspace({ ground: { height: slowModelOf(hills), reference: 'ellipsoid' }, geoid: 0 });
  const onHills = (x, y, height) => at(x, y, hills(...at(x, y)) + height);
  const band = { lower: { height: 20, reference: 'ground' }, upper: { height: 60, reference: 'ground' } };
  const ends = { from: onHills(0, 0, 0), to: onHills(3000, 900, 0) };
  for (const [request, least, most] of [
    [{ ...BAND, ...ends, ...band }, 20, 60],
    [{ ...BAND, ...ends, lower: 0, upper: 480, clearance: 40 }, 40, Infinity],
  ]) {
    const { positions } = await planned(airspace, request);
    assert.ok(positions.length < 25, `${positions.length}`);
    for (const { position } of sampled({ positions: positions.slice(1, -1) }, 100)) {
      const above = position[2] - hills(...position);
      assert.ok(above > least - 1e-6 && above < most + 1e-6 && position[2] <= 560, `${above}`);
    }
  }
  const following = await planned(airspace, { ...BAND, reference: 'ground', from: at(0, 0, 0), to: at(3000, 900, 0) });
  assert.equal(following.positions.length, 4);
});

test('it keeps to its speed and its rate of climb, also where it follows the ground', async () => {
  const airspace = grid.createAirspace({ ground: { height: modelOf(hills), reference: 'ellipsoid' }, geoid: 0 });
  const request = {
    ...BAND,
    reference: 'ground',
    from: at(0, 0, 0),
    to: at(3000, 900, 100),
    departure: after(0),
    speed: 15,
  };
  const route = await planned(airspace, { ...request, climbRate: 3 });
  assert.deepEqual(route.times[0], after(0));
  const points = sampled(route, 50);
  for (const [i, { position, time }] of points.slice(1).entries()) {
    const seconds = (time - points[i].time) / 1000 + 1e-4;
    const heightOf = (each) => each[2] + hills(...each);
    assert.ok(metresBetween(position, points[i].position) <= 15 * seconds);
    assert.ok(Math.abs(heightOf(position) - heightOf(points[i].position)) <= 3 * seconds);
  }
  const { times } = await planned(airspace, { ...request, climbRate: 20 });
  assert.ok(Math.abs(times.at(-1) - times[0] - (30 + Math.hypot(3000, 900, 70)) / 0.015) < 200);
});

test('it prefers cheap cells, beside and above', async () => {
  const airspace = grid.createAirspace();
  const codesOver = (half, ...height) => [
    ...new Set(
      Array.from({ length: 2 * half * 12 }, (_, i) =>
        grid.encode(at(600 + 80 * (i % 12), 50 * (Math.floor(i / 12) - half), ...height), 5),
      ),
    ),
  ];
  const costs = (id, codes, value, limits) =>
    airspace.addCells({ id, codes, values: codes.map(() => value), ...limits });
  const limits = { lower: 0, upper: 1000, reference: 'ellipsoid' };
  await costs('town', codesOver(6), 4, limits);
  const round = await planned(airspace, { ...trip, costs: 'town' });
  assert.deepEqual(await airspace.checkRoute({ ...round, costs: undefined, horizontalMargin: 0 }), []);
  assert.ok(lengthOf(round) < 2300 && round.positions.length <= 4, JSON.stringify(round));

  await airspace.update('town', { values: codesOver(6).map(() => 0.02) });
  assert.equal((await planned(airspace, { ...trip, costs: 'town' })).positions.length, 2);

  airspace.remove('town');
  await costs('noise', codesOver(40, 50), 4);
  const above = await planned(airspace, { ...trip, upper: 200, costs: 'noise' });
  assert.deepEqual(
    await airspace.checkRoute({ ...above, costs: undefined, horizontalMargin: 0, verticalMargin: 0 }),
    [],
  );
  assert.ok(lengthOf(above) < 2030, JSON.stringify(above));
});

test('no-route names the cause', async () => {
  const zones = [
    box(-20, 480, 20, 520, { id: 'A' }),
    box(-20, 980, 20, 1020, { id: 'B', lower: 15, upper: 18 }),
    fence(1500, -400, 2500, 400),
  ];
  const airspace = await airspaceWith(grid, zones, { ground: { height: 0, reference: 'ellipsoid' }, geoid: 0 });
  for (const [changes, cause] of [
    [{ from: at(0, 500, 50) }, /at the start.*in the zone "A"/],
    [{ to: at(25, 500, 50) }, /at the goal.*in the zone "A"/],
    [{ via: [at(0, 500, 50)] }, /at via\[0\].*in the zone "A"/],
    [{ from: at(0, 1000, 0) }, /vertical leg at the start.*in the zone "B"/],
    [{ from: at(0, 0, -5) }, /start.*under the ground/],
    [{ clearance: 150 }, /no room|clearance/],
    [{}, /the goal is walled in/],
    [{ from: trip.to, to: trip.from }, /the start is walled in/],
  ]) {
    await assert.rejects(airspace.planRoute({ ...trip, ...changes }), refusal('no-route', cause));
  }
  const detailsOf = (changes) => airspace.planRoute({ ...trip, ...changes }).catch(({ details }) => ({ ...details }));
  assert.deepEqual(await detailsOf({ via: [at(0, 500, 50)] }), { problem: 'in-zone', name: 'via', index: 0, id: 'A' });
  assert.deepEqual(await detailsOf({}), { problem: 'walled-in', name: 'to' });
});

test('a search that reaches its limit does not say no-route', async () => {
  const airspace = await airspaceWith(grid, [box(1000, -400e3, 1100, 400e3)]);
  await assert.rejects(airspace.planRoute(trip, { level: 5 }), refusal('search-limit', /may be one/));
});

test('a long leg follows its geodesic past a zone, at 180° and in the far north', async () => {
  for (const place of [
    [179.5, -40],
    [20, 78],
  ]) {
    const [from, to] = [place, moved(place, 88, 120e3)];
    const { lon2, lat2 } = earth.InverseLine(from[1], from[0], to[1], to[0]).Position(60e3);
    const airspace = await airspaceWith(grid, [frameAt([lon2, lat2]).box(-30, -30, 30, 30)]);
    const { positions } = await planned(airspace, { ...BAND, from: [...from, 50], to: [...to, 50] });
    assert.equal(positions.length, 3);
  }
});

test('bad requests are refused, and a signal ends a plan', async () => {
  const airspace = await airspaceWith(grid, [box(0, 500, 10, 510, { id: 'A' })]);
  const timed = { departure: after(0), speed: 10 };
  for (const [changes, code, message] of [
    [{ margin: 5 }, 'invalid-option', /margin/],
    [{ from: [117, 39] }, 'invalid-position', /height/],
    [{ to: [117, NaN, 0] }, 'invalid-position'],
    [{ to: [117, 86, 0] }, 'invalid-position', /85°/],
    [{ to: [130, 39, 0] }, 'too-large', /500 km/],
    [{ via: at(1, 1, 50) }, 'invalid-position'],
    [{ lower: undefined }, 'missing-limit'],
    [{ upper: 20 }, 'invalid-limit'],
    [{ reference: undefined }, 'missing-reference'],
    [{ reference: 'ground' }, 'missing-ground'],
    [{ horizontalMargin: -1 }, 'invalid-route'],
    [{ speed: 10 }, 'invalid-route', /departure/],
    [{ ...timed, speed: 0 }, 'invalid-route', /speed/],
    [{ ...timed, climbRate: NaN }, 'invalid-route', /climbRate/],
    [{ ...timed, latestDeparture: after(-1) }, 'invalid-time'],
    [{ costs: 'B' }, 'unknown-zone'],
    [{ costs: 'A' }, 'invalid-option', /cells with values/],
  ]) {
    await assert.rejects(airspace.planRoute({ ...trip, ...changes }), refusal(code, message));
  }
  await assert.rejects(airspace.planRoute(trip, { time: after(0) }), refusal('invalid-option'));
  await assert.rejects(airspace.planRoute(trip, { level: 11 }), refusal('invalid-level'));
  await assert.rejects(airspace.planRoute(trip, { signal: AbortSignal.abort() }), refusal('aborted'));
});
