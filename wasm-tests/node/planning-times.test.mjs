import assert from 'node:assert/strict';
import { after as afterAll, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { after, airspaceWith, BAND, frameAt, lengthOf, NINE, planned } from './planning.mjs';
import { Random } from './random.mjs';
import { refusal } from './support.mjs';

const grid = await loadGrid({ threads: 1 });
afterAll(() => grid.destroy());
const { at, box, fence } = frameAt();
const trip = { ...BAND, from: at(0, 0, 50), to: at(2000, 0, 50), departure: after(0), speed: 10 };
const during = (start, end) => ({ active: [{ start: after(start), end: after(end) }] });
const delayOf = ({ times }) => (times[0] - NINE) / 1000;

test('a scheduled zone is avoided only while it is there', async () => {
  const legsWith = async (start, end, request = trip) => {
    const airspace = await airspaceWith(grid, [box(900, -300, 1100, 300, during(start, end))]);
    return (await planned(airspace, request)).positions.length - 1;
  };
  assert.deepEqual([await legsWith(0, 80), await legsWith(120, 900)], [1, 1]);
  assert.ok((await legsWith(100, 900)) > 1);
  assert.ok((await legsWith(0, 80, { ...trip, timeMargin: 20 })) > 1);
  assert.ok((await legsWith(0, 80, { ...trip, departure: undefined, speed: undefined })) > 1);
});

test('it waits or goes round, whichever arrives sooner', async () => {
  const request = { ...trip, latestDeparture: after(3600) };
  const plan = async (end) => planned(await airspaceWith(grid, [box(900, -900, 1100, 900, during(-60, end))]), request);
  const waiting = await plan(110);
  assert.ok(waiting.positions.length === 2 && Math.abs(delayOf(waiting) - 21) < 0.5, JSON.stringify(waiting));
  const round = await plan(900);
  assert.ok(delayOf(round) === 0 && lengthOf(round) < 2800, JSON.stringify(round));
});

test('it takes the door that opens first, and says so if the time is too short', async () => {
  const walls = [
    box(1500, -500, 2500, -490),
    box(1500, 490, 2500, 500),
    box(1500, -500, 1510, 500, { id: 'front', ...during(-60, 3000) }),
  ];
  const airspace = await airspaceWith(grid, [...walls, box(2490, -500, 2500, 500, during(-60, 1000))]);
  const route = await planned(airspace, { ...trip, latestDeparture: after(3600) });
  assert.ok(delayOf(route) > 600 && delayOf(route) < 750, JSON.stringify(route));
  await assert.rejects(
    airspace.planRoute({ ...trip, latestDeparture: after(300) }),
    refusal('no-route', /time is too short/),
  );
  await assert.rejects(airspace.planRoute(trip), refusal('no-route', /time is too short/));
});

test('it waits for a wall that is too long to go round', async () => {
  const airspace = await airspaceWith(grid, [box(1000, -400e3, 1100, 400e3, during(-60, 700))]);
  assert.ok(Math.abs(delayOf(await planned(airspace, { ...trip, latestDeparture: after(900) })) - 601) < 1);
});

test('it leaves a zone by the side, before that opens', async () => {
  const airspace = await airspaceWith(grid, [box(-100, -150, 1500, 150, during(40, 9000))]);
  assert.ok(lengthOf(await planned(airspace, trip)) < 2100);
});

test('it waits for its start to clear, and for a keep-in zone to open', async () => {
  const request = { ...trip, latestDeparture: after(3600) };
  const closed = await airspaceWith(grid, [
    box(-50, -50, 50, 50, during(-60, 500)),
    fence(1900, -100, 2100, 100, during(600, 900)),
  ]);
  assert.ok(Math.abs(delayOf(await planned(closed, request)) - 711.5) < 1);
  const keepIn = (x0, x1, times) => box(x0, -100, x1, 100, { role: 'keep-in', ...times });
  const opening = await airspaceWith(grid, [keepIn(-100, 1000), keepIn(1000, 2100, during(600, 9000))]);
  assert.ok(Math.abs(delayOf(await planned(opening, request)) - 501) < 1);
  await assert.rejects(opening.planRoute(trip), refusal('no-route', /time is too short/));
});

test('it gives way to a flight that comes head on, and crosses its track at another time', async () => {
  const airspace = grid.createAirspace();
  await airspace.addRoute({ ...BAND, positions: [at(2500, 0, 50), at(-500, 0, 50)], times: [after(0), after(300)] });
  const route = await planned(airspace, trip);
  assert.ok(route.positions.length === 3 && lengthOf(route) < 2005, JSON.stringify(route));
  assert.equal((await planned(airspace, { ...trip, departure: after(300) })).positions.length, 2);
});

test('if it cannot wait, it slows down for a flight over its goal', async () => {
  const airspace = grid.createAirspace();
  await airspace.addRoute({
    ...BAND,
    positions: [at(2000, -2000, 50), at(2000, 2000, 50)],
    times: [after(0), after(400)],
  });
  const { times } = await planned(airspace, trip);
  assert.deepEqual(times, [after(0), times[1]]);
  assert.ok(times[1] > after(202) && times[1] < after(215));
});

test('500 flights across one city in one hour have no conflict between any two', async () => {
  const random = new Random(5);
  const towers = Array.from({ length: 100 }, (_, i) => {
    const [x, y] = [300 * (i % 10) + 80, 300 * Math.floor(i / 10) + 80];
    return box(x, y, x + random.real(30, 140), y + random.real(30, 140), { upper: random.real(20, 200) });
  });
  const airspace = await airspaceWith(grid, towers);
  const pad = () => at(300 * Math.floor(random.real(0, 11)), 300 * Math.floor(random.real(0, 11)), 0);
  const routes = [];
  for (let i = 0; i < 500; i++) {
    const start = random.real(0, 3600);
    const times = {
      departure: after(start),
      latestDeparture: after(start + 900),
      speed: 15,
      climbRate: 3,
      timeMargin: 5,
    };
    routes.push(await airspace.planRoute({ ...BAND, from: pad(), to: pad(), ...times }));
    await airspace.addRoute({ id: `${i}`, ...routes[i] });
  }
  for (const [i, route] of routes.entries()) {
    assert.deepEqual(await airspace.checkRoute(route, { filter: ({ id }) => id !== `${i}` }), []);
  }
});
