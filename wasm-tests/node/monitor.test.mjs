import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { clearance, metresBetween, moved, Random, sampled } from './random.mjs';
import {
  anyCombination,
  anyFlight,
  anyZone,
  GROUND_DOUBT,
  HILLY,
  hillsAt,
  limitsAt,
  outsideBy,
  outsideCombinedBy,
  START,
} from './scenery.mjs';
import { block, rectangle, refusal, toEarthFixed } from './support.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

function anyFleet(random, centre, metres, size) {
  return Array.from({ length: size }, () => ({
    position: [...random.near(centre, metres), random.real(-20, 130)],
    velocity: [random.real(-12, 12), random.real(-12, 12), random.among([0, random.real(-3, 3)])].map(Math.fround),
  }));
}

function trafficOf(fleet) {
  return {
    positions: Float64Array.from(fleet.flatMap(({ position }) => position)),
    velocities: Float32Array.from(fleet.flatMap(({ velocity = [0, 0, 0] }) => velocity)),
    corridors: fleet.map(({ corridor }) => corridor),
    reference: 'ellipsoid',
  };
}

function placeAfter({ position, velocity: [east, north, up] }, seconds) {
  const place = moved(position, (Math.atan2(east, north) * 180) / Math.PI, Math.hypot(east, north) * seconds);
  return [...place, position[2] + up * seconds];
}

/** The least over points of a zone that follows the ground: under the aircraft, round it, and along the outline. */
function distanceTo(zone, position) {
  const gapOver = (place) =>
    Math.max(limitsAt(zone, place)[0] - position[2], position[2] - limitsAt(zone, place)[1], 0);
  const across = Math.max(clearance(zone.geometry, position), 0);
  if (zone.reference !== 'ground') return Math.hypot(across, gapOver(position));
  const places = zone.geometry.coordinates.flatMap((ring) =>
    ring.flatMap(([lon, lat], i) => {
      const [east, north] = [((ring.at(i - 1)[0] - lon + 540) % 360) - 180, ring.at(i - 1)[1] - lat];
      return Array.from({ length: 40 }, (_, k) => [lon + (east * k) / 40, lat + (north * k) / 40]);
    }),
  );
  for (let k = 0; k < 150; k++) {
    const place = moved(position, 137.5 * k, (gapOver(position) / 5) * Math.sqrt(k / 150));
    if (clearance(zone.geometry, place) <= 0) places.push(place);
  }
  return Math.min(...places.map((place) => Math.hypot(metresBetween(position, place), gapOver(place))));
}

function assertUnderstated(actual, truth, slack) {
  assert.ok(actual <= truth * (1 + 3e-5) + 1e-6 && actual >= truth - slack, `${actual} for ${truth}`);
}

it('gives distances, conflicts and permissions as a look at every zone does, and overstates none', () => {
  const random = new Random(31);
  const rounds = Array.from({ length: 6 }, async () => {
    const [airspace, centre] = [grid.createAirspace(HILLY), random.place()];
    const keepOuts = Array.from({ length: 5 }, (_, i) => ({ id: `out ${i}`, ...anyZone(random, centre, 150) }));
    const keepIns = Array.from({ length: 3 }, () => ({
      ...anyZone(random, centre, 150, 'keep-in'),
      ...random.zone(random.near(centre, 150), 600),
      upper: 120,
    }));
    const fleet = anyFleet(random, centre, 300, 25);
    for (const zone of [...keepOuts, ...keepIns]) await airspace.add(zone);
    const report = await airspace.monitor(trafficOf(fleet), { range: 150, lookAhead: 20 });

    fleet.forEach((aircraft, i) => {
      const distances = keepOuts.map((zone) => distanceTo(zone, aircraft.position));
      const nearest = keepOuts.findIndex(({ id }) => id === report.nearest[i]);
      if (nearest < 0) assert.ok(Math.min(...distances) > 150 && report.distance[i] === Infinity);
      else {
        const slack = keepOuts[nearest].reference === 'ground' ? 2 + 0.005 * distances[nearest] : 0.01;
        assertUnderstated(report.distance[i], Math.min(...distances), slack);
        assertUnderstated(report.distance[i], distances[nearest], slack);
      }

      const least = (zones, position) => Math.min(...zones.map((zone) => outsideBy(zone, position)));
      const outside = least(keepIns, aircraft.position);
      if (outside > 0 || outside < -GROUND_DOUBT) assert.equal(report.isOutside[i], Number(outside > 0));
      const roomAfter = (seconds) =>
        Math.min(least(keepOuts, placeAfter(aircraft, seconds)), -least(keepIns, placeAfter(aircraft, seconds)));
      const seconds = report.secondsToConflict[i];
      for (let t = 0; t < Math.min(seconds, 20); t += 0.25)
        assert.ok(roomAfter(t) > -0.02, `${t} is before ${seconds}`);
      if (seconds < Infinity)
        assert.ok(seconds <= 20 && roomAfter(seconds) < 2 * GROUND_DOUBT, `Nothing is at ${seconds}`);
    });
    airspace.destroy();
  });
  return Promise.all(rounds);
});

it('measures to corridors, cells and combinations', async () => {
  const random = new Random(32);
  for (let round = 0; round < 4; round++) {
    const [airspace, centre] = [grid.createAirspace(HILLY), random.place()];
    const route = { ...anyFlight(random, centre, 200), reference: 'ellipsoid', timeMargin: 8 };
    const codes = Array.from({ length: 20 }, () =>
      grid.encode([...random.near(centre, 200), random.real(0, 99)], random.among([6, 7, 9])),
    );
    await airspace.addRoute({ id: 'route', ...route });
    await airspace.addCells({ id: 'cells', codes });
    const lists = await anyCombination(random, airspace, centre, 100, 'keep-out');
    const fleet = anyFleet(random, centre, 250, 12);
    const distancesTo = async (zone, time) =>
      (await airspace.monitor(trafficOf(fleet), { range: 900, time, filter: ({ id }) => id === zone })).distance;
    const time = new Date(+route.times[1] + 5000);
    const found = [
      await distancesTo('route'),
      await distancesTo('route', time),
      await distancesTo('cells'),
      await distancesTo('all'),
    ];

    const line = sampled(route, 800);
    const inside = Array.from({ length: 4000 }, () => [...random.near(centre, 200), random.real(-50, 130)]).filter(
      (point) => outsideCombinedBy(lists, point) <= 0,
    );
    fleet.forEach(({ position }, i) => {
      const beyond = (metres, margin) => Math.max(metres - margin, 0);
      const toLine = (points) =>
        Math.min(
          ...points.map(({ position: at }) =>
            Math.hypot(
              beyond(metresBetween(at, position), route.horizontalMargin),
              beyond(Math.abs(at[2] - position[2]), route.verticalMargin),
            ),
          ),
        );
      assertUnderstated(found[0][i], toLine(line), 0.3);
      assertUnderstated(found[1][i], toLine(line.filter((point) => Math.abs(point.time - time) <= 8000)), 0.6);
      const toCells = codes.map((code) => {
        const { west, south, east, north, bottom, top } = grid.decode(code);
        return distanceTo({ geometry: rectangle(west, south, east, north), lower: bottom, upper: top }, position);
      });
      assertUnderstated(found[2][i], Math.min(...toCells), 0.03);
      const here = toEarthFixed(position);
      const toPoints = Math.min(
        ...inside.map((point) => Math.hypot(...toEarthFixed(point).map((value, k) => value - here[k]))),
      );
      const outside = outsideCombinedBy(lists, position);
      assert.ok(
        found[3][i] <= (outside <= 0 ? 0 : toPoints) && found[3][i] >= 0.95 * outside - 2,
        `${found[3][i]}, ${outside}`,
      );
    });
    airspace.destroy();
  }
});

it('measures from the hole of a combination to its wall', async () => {
  const airspace = grid.createAirspace(HILLY);
  const disc = (radius) =>
    airspace.add({ ...block, geometry: { type: 'Point', coordinates: [180, 60] }, radius, reference: 'ground' });
  const id = await airspace.addCombined({ include: [await disc(400)], exclude: [await disc(300)] });
  const traffic = { ...trafficOf([{ position: [...moved([180, 60], 40, 100), 100] }]), reference: 'ground' };
  assertUnderstated((await airspace.monitor(traffic, { filter: (zone) => zone.id === id })).distance[0], 200, 4);
});

it('goes by the time, and knows each its own corridor', async () => {
  const airspace = grid.createAirspace();
  const at = (seconds) => new Date(START + 1000 * seconds);
  await airspace.add({ id: 'notice', ...block, active: [{ start: at(20) }] });
  const positions = [
    [117, 39.01, 50],
    [117.01, 39.01, 50],
  ];
  await airspace.addRoute({
    id: 'own',
    positions,
    reference: 'ellipsoid',
    times: [at(0), at(100)],
    horizontalMargin: 10,
    verticalMargin: 5,
  });
  const fleet = [
    { position: [117.001, 39.001, 50] },
    { position: [117, 39.01, 50], corridor: 'own' },
    { position: [117.002, 39.01, 50], corridor: 'own' },
    { position: [117.002, 39.01, 50] },
  ];
  const report = await airspace.monitor(trafficOf(fleet), { time: at(0) });
  assert.deepEqual(report.nearest, [undefined, undefined, undefined, 'own']);
  assert.deepEqual([...report.isOffCorridor, ...report.isOutside], [0, 0, 1, 0, 0, 0, 0, 0]);
  assert.deepEqual(
    [...report.secondsToConflict].map((seconds) => seconds.toFixed(1)),
    ['20.0', 'Infinity', 'Infinity', '18.8'],
  );
  const timeless = await airspace.monitor(trafficOf(fleet));
  assert.deepEqual(
    [[...timeless.distance], [...timeless.isOffCorridor]],
    [
      [0, Infinity, Infinity, 0],
      [0, 0, 0, 0],
    ],
  );
});

it('finds the pairs that lose their separation', async () => {
  const random = new Random(33);
  const airspace = grid.createAirspace();
  for (const centre of [
    [180, 67],
    [0, 0],
    [-58.4, -34.6],
    [20, 89.9],
  ]) {
    const fleet = anyFleet(random, centre, 500, 40);
    const { pairs } = await airspace.monitor(trafficOf(fleet), {
      separation: { horizontal: 80, vertical: 25 },
      lookAhead: 15,
    });
    const found = new Set(Array.from({ length: pairs.length / 2 }, (_, i) => `${pairs[2 * i]} ${pairs[2 * i + 1]}`));
    const tracks = fleet.map((aircraft) =>
      Array.from({ length: 76 }, (_, i) => placeAfter(aircraft, i / 5)).map((place) => [
        ...toEarthFixed([place[0], place[1], 0]),
        place[2],
      ]),
    );
    for (let a = 0; a < fleet.length; a++) {
      for (let b = a + 1; b < fleet.length; b++) {
        const room = Math.min(
          ...tracks[a].map(([x, y, z, height], i) =>
            Math.max(
              Math.hypot(x - tracks[b][i][0], y - tracks[b][i][1], z - tracks[b][i][2]) - 80,
              Math.abs(height - tracks[b][i][3]) - 25,
            ),
          ),
        );
        if (room < 0 || room > 7) assert.equal(found.has(`${a} ${b}`), room < 0, `${centre}: ${a} and ${b}, ${room}`);
      }
    }
    assert.ok(found.size > 10 && 2 * found.size === pairs.length);
  }
});

it('takes heights above the ground, and refuses bad traffic', async () => {
  const airspace = grid.createAirspace(HILLY);
  await airspace.add({ ...block, geometry: rectangle(117, 38.99, 117.01, 39.01) });
  const traffic = { positions: Float64Array.of(117.005, 39, 150), reference: 'ground' };
  assertUnderstated((await airspace.monitor(traffic)).distance[0], 30 + hillsAt(117.005, 39), 0.01);
  assert.equal((await airspace.monitor({ ...traffic, positions: new Float64Array() })).distance.length, 0);
  for (const [more, options, code, message] of [
    [{ positions: Float64Array.of(117, NaN, 0) }, {}, 'invalid-position', /Aircraft 0/],
    [{ velocities: Float32Array.of(1, NaN, 0) }, {}, 'invalid-option', /Aircraft 0: speed/],
    [{ velocities: new Float32Array(2) }, {}, 'invalid-option', /three for each/],
    [{ corridors: ['gone'] }, {}, 'unknown-zone'],
    [{ reference: undefined }, {}, 'missing-reference'],
    [{}, { range: -1 }, 'invalid-option', /range/],
    [{}, { lookahead: 5 }, 'invalid-option', /lookahead/],
    [{}, { separation: { horizontal: 50 } }, 'invalid-option', /vertical/],
  ]) {
    await assert.rejects(airspace.monitor({ ...traffic, ...more }, options), refusal(code, message));
  }
});
