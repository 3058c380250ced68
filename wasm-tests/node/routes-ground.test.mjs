import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { allCodes, clearance, moved, Random, sampled } from './random.mjs';
import { rectangle, refusal } from './support.mjs';
import { anyHills, BAND, circle, hills, modelOf, slowModelOf } from './terrains.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

const START = Date.parse('2027-03-01T00:00Z');
const at = (seconds) => new Date(START + 1000 * seconds);
const over = (height) => grid.createAirspace({ ground: { height, reference: 'ellipsoid' }, geoid: 0 });
const kindsOf = (conflicts) => conflicts.map(({ kind }) => kind);
const covers = (conflicts, kind, { distance }) =>
  conflicts.some(
    (each) => each.kind === kind && distance > each.entry.distance - 1e-3 && distance < each.exit.distance + 1e-3,
  );

/** The centre of the aircraft's disc, and two rings. */
const discOf = (position, radius) => [
  position,
  ...Array.from({ length: radius ? 24 : 0 }, (_, i) => moved(position, 22.5 * i, i < 16 ? radius : radius / 2)),
];

function anyRoute(random, ground, reference) {
  const positions = Array.from({ length: 3 }, () => {
    const place = random.near([117, 39], 450);
    return [...place, random.real(-10, 150) + (reference === 'ground' ? 0 : ground(...place))];
  });
  const horizontalMargin = random.among([0, 5, 25]);
  const route = {
    positions,
    reference,
    horizontalMargin,
    verticalMargin: random.real(0, 10),
    clearance: random.among([0, 30]),
  };
  const points = sampled(route, 80);
  for (const { position } of reference === 'ground' ? points : []) position[2] += ground(...position);
  return [route, points];
}

describe('on random hills', () => {
  it('finds each conflict with a zone or the ground that sampling finds, and none 3 m off', async () => {
    const random = new Random(11);
    const seen = { enters: 0, ground: 0 };
    for (let round = 0; round < 30; round++) {
      const ground = anyHills(random);
      const airspace = over((round % 2 ? modelOf : slowModelOf)(ground));
      const { geometry } = random.zone([117, 39], 400);
      await airspace.add({ geometry, lower: 50, upper: 100, reference: 'ground' });
      const [route, points] = anyRoute(random, ground, random.among(['ground', 'ellipsoid']));
      const conflicts = await airspace.checkRoute(route);
      for (const point of points) {
        const height = point.position[2];
        const gapAt = (place) => Math.abs(height - ground(...place) - 75) - 25 - route.verticalMargin;
        const disc = discOf(point.position, route.horizontalMargin);
        const gap = Math.min(
          ...disc.map((place) => Math.max(gapAt(place), clearance(geometry, place) > 0 ? Infinity : -1)),
        );
        const looseGap = Math.max(
          Math.min(...disc.map(gapAt)),
          clearance(geometry, point.position) - route.horizontalMargin,
        );
        if (gap < 0 || looseGap > 3) assert.equal(covers(conflicts, 'enters', point), gap < 0, `${round}: ${gap}`);
        const spare = height - ground(...point.position) - route.clearance;
        if (spare < -1e-5 || spare > 3)
          assert.equal(covers(conflicts, 'ground', point), spare < 0, `${round}: ${spare}`);
        seen.enters += gap < 0;
        seen.ground += spare < 0;
      }
      airspace.destroy();
    }
    assert.ok(seen.enters > 300 && seen.ground > 300, JSON.stringify(seen));
  });

  it('finds where the aircraft leaves the union of keep-in zones', async () => {
    const random = new Random(12);
    const seen = [0, 0];
    for (let round = 0; round < 30; round++) {
      const ground = anyHills(random);
      const airspace = over(modelOf(ground));
      // Slices of a pie, which share their borders, with a second storey on one.
      const rim = [0, 1, 2, 3, 4].map((i) => moved([117, 39], 72 * i + random.real(0, 40), random.real(350, 600)));
      const zones = rim.map((corner, i) => ({
        geometry: { type: 'Polygon', coordinates: [[[117, 39], corner, rim[(i + 1) % 5]]] },
        lower: random.among([0, 0, 20]),
        upper: random.among([80, 120, 120]),
      }));
      zones.push({ ...zones[0], lower: zones[0].upper, upper: 200 });
      for (const zone of zones) await airspace.add({ ...zone, reference: 'ground', role: 'keep-in' });
      const isHeld = (place, height) => {
        const above = height - ground(...place);
        return zones.some(
          ({ geometry, lower, upper }) =>
            (above >= lower || above <= 0 || lower === 0) && above <= upper && clearance(geometry, place) <= 0,
        );
      };
      const [route, points] = anyRoute(random, ground, random.among(['ground', 'ellipsoid']));
      const isInside = ({ position }, more) =>
        discOf(position, route.horizontalMargin + more).every((place) =>
          [-1, 0, 1].every((side) => isHeld(place, position[2] + side * (route.verticalMargin + more))),
        );
      const conflicts = await airspace.checkRoute(route);
      for (const point of points.filter((_, i) => i % 3 === 0)) {
        const leaves = covers(conflicts, 'leaves', point);
        assert.ok(
          leaves ? !isInside(point, 0) || !isInside(point, 3) : isInside(point, 0),
          `${round} at ${point.distance}: ${leaves}`,
        );
        seen[+leaves]++;
      }
      airspace.destroy();
    }
    assert.ok(Math.min(...seen) > 300, `${seen}`);
  });

  it('shrinks a keep-in zone, and gives it the cells that it fills', async () => {
    const random = new Random(13);
    const ground = anyHills(random);
    const airspace = over(modelOf(ground));
    const id = await airspace.add({ ...circle(117, 39, 200), ...BAND, role: 'keep-in' });
    for (let i = 0; i < 300; i++) {
      const place = random.near([117, 39], 199);
      const holds = (above) => airspace.zonesAt([...place, ground(...place) + above]).length > 0;
      assert.deepEqual([-1e-3, 3, 117, 120.001].map(holds), [false, true, true, false]);
    }
    const codes = await allCodes(airspace, id, 7);
    assert.equal(codes.length, await airspace.count(id, 7, { containment: 'inside' }));
    for (const code of codes.filter((_, i) => i % 50 === 0)) {
      const { west, north, bottom, top } = grid.decode(code);
      assert.ok(bottom >= ground(west, north) && top <= ground(west, north) + 120);
    }
  });
});

describe('the ground', () => {
  const east = (metres) => 117 + metres / 86_627;

  it('lifts a route over a crest between its waypoints', async () => {
    const airspace = over(modelOf((lon) => 50 * Math.cos((2 * Math.PI * (lon - 117) * 86_627) / 600)));
    await airspace.add({
      geometry: rectangle(116.99, 38.99, 117.01, 39.01),
      lower: 149.5,
      upper: 300,
      reference: 'ellipsoid',
    });
    const positions = [-44.9, -14.9, 14.9, 44.9].map((x) => [east(x), 39, 100]);
    assert.deepEqual(kindsOf(await airspace.checkRoute({ positions, reference: 'ground' })), ['enters']);
  });

  it('is an obstacle, but not to a take-off', async () => {
    const hill = (lon) => 390 * Math.exp(-(((lon - east(1000)) / 0.003) ** 2));
    const airspace = over(modelOf(hill));
    const through = { positions: [0, 2000].map((x) => [east(x), 39, 100]), reference: 'ellipsoid' };
    const [{ kind, zoneId, entry, exit }, ...rest] = await airspace.checkRoute(through);
    assert.deepEqual([kind, zoneId, rest], ['ground', undefined, []]);
    for (const { position } of [entry, exit]) assert.ok(hill(position[0]) <= 100 && hill(position[0]) > 97);

    const hop = (height) => ({
      positions: [
        [800, hill(east(800))],
        [800, height],
        [1200, height],
        [1200, hill(east(1200))],
      ].map(([x, z]) => [east(x), 39, z]),
      reference: 'ellipsoid',
      verticalMargin: 10,
      clearance: 30,
    });
    assert.deepEqual(await airspace.checkRoute(hop(423)), []);
    assert.deepEqual(kindsOf(await airspace.checkRoute(hop(419))), ['ground']);
    await assert.rejects(grid.createAirspace().checkRoute(hop(423)), refusal('missing-ground'));
  });
});

describe('long work on routes', () => {
  const margins = { reference: 'ellipsoid', horizontalMargin: 50, verticalMargin: 20, times: [at(0), at(100)] };

  it('meets a timed corridor at the finest cells, within a cell of where it truly does', async () => {
    const airspace = grid.createAirspace();
    await airspace.addRoute({
      ...margins,
      positions: [
        [117, 39, 50],
        [117.0005, 39.0005, 200],
      ],
    });
    const hover = {
      ...margins,
      positions: [
        [117.0002, 39, 100],
        [117.0002, 39, 100],
      ],
    };
    const [exact] = await airspace.checkRoute(hover);
    for (const [level, metres] of [
      [9, 0.12],
      [10, 0.015],
    ]) {
      const [{ entry, exit }] = await airspace.checkRoute(hover, { level });
      for (const early of [exact.entry.time - entry.time, exit.time - exact.exit.time])
        assert.ok(early >= 0 && early <= 1 + metres / 0.0015);
    }
  });

  it('finds each of a thousand weekly entries in a hover of weeks', async () => {
    const clock = (minute, second) => new Date(60_000 * minute + 1000 * second).toISOString().slice(11);
    const weekly = Array.from({ length: 1000 }, (_, i) => ({
      days: ['MON'],
      start: clock((i * 7) % 1000, 10),
      end: clock((i * 7) % 1000, 30),
    }));
    const airspace = grid.createAirspace();
    await airspace.add({ ...circle(117, 39, 100), ...BAND, reference: 'ellipsoid', active: [{ weekly }] });
    const hover = {
      positions: [
        [117, 39, 50],
        [117, 39, 50],
      ],
      reference: 'ellipsoid',
      times: [at(0), at(5 * 604_800)],
    };
    const expected = Array.from({ length: 5000 }, (_, i) => at(Math.floor(i / 1000) * 604_800 + (i % 1000) * 60 + 10));
    assert.deepEqual(
      (await airspace.checkRoute(hover)).map(({ entry }) => entry.time),
      expected,
    );
  });
});

describe('keep-in zones', () => {
  const west = { geometry: rectangle(117, 39, 117.01, 39.01), ...BAND, role: 'keep-in' };
  const hop = (height, more) => ({
    positions: [
      [117.005, 0],
      [117.005, height],
      [117.015, height],
      [117.015, 0],
    ].map(([lon, z]) => [lon, 39.005, z]),
    reference: 'ground',
    ...more,
  });

  it('hold a take-off, a flight at their roof, and the crossing of a border', async () => {
    const airspace = over(modelOf(hills));
    await airspace.add(west);
    await airspace.add({ ...west, id: 'east', geometry: rectangle(117.01, 39, 117.02, 39.01) });
    assert.deepEqual(await airspace.checkRoute(hop(120)), []);
    assert.deepEqual(
      await airspace.checkRoute(hop(90, { horizontalMargin: 20, verticalMargin: 10, clearance: 30 })),
      [],
    );
    assert.deepEqual(kindsOf(await airspace.checkRoute(hop(120.01))), ['leaves']);
    assert.deepEqual(kindsOf(await airspace.checkRoute(hop(90), { filter: ({ id }) => id !== 'east' })), ['leaves']);
    assert.deepEqual(await airspace.checkRoute(hop(500), { filter: ({ role }) => role !== 'keep-in' }), []);
    await airspace.update('east', { geometry: rectangle(117.0100001, 39, 117.02, 39.01) });
    assert.deepEqual(kindsOf(await airspace.checkRoute(hop(90))), ['leaves']);
  });

  it('forbid all the sky outside, however far away, until the last is removed', async () => {
    const airspace = over(0);
    const id = await airspace.add({ ...west, geometry: rectangle(10, 10, 11, 11) });
    for (const filter of [undefined, () => true])
      assert.deepEqual(kindsOf(await airspace.checkRoute(hop(50), { filter })), ['leaves']);
    airspace.remove(id);
    assert.deepEqual(await airspace.checkRoute(hop(50)), []);
  });

  it('hold only while they are active, and may take turns', async () => {
    const airspace = over(0);
    const geometry = rectangle(117, 39, 117.02, 39.01);
    await airspace.add({ ...west, geometry, active: [{ start: at(-100), end: at(100) }] });
    const timed = hop(50, { times: [0, 10, 190, 200].map(at), timeMargin: 5 });
    const [{ entry, exit }] = await airspace.checkRoute(timed);
    assert.deepEqual([entry.time, exit.time], [at(95), at(200)]);
    await airspace.add({ ...west, geometry, active: [{ start: at(100), end: at(205) }] });
    assert.deepEqual(await airspace.checkRoute(timed), []);
    assert.deepEqual(kindsOf(await airspace.checkRoute(hop(50))), ['leaves']);
  });

  it('meet across 180°', async () => {
    const airspace = over(0);
    await airspace.add({ ...west, geometry: rectangle(179.99, 0, 180, 0.01) });
    await airspace.add({ ...west, geometry: rectangle(-180, 0, -179.99, 0.01) });
    for (const sign of [1, -1]) {
      const positions = [179.995, -179.995].map((lon) => [sign * lon, 0.005, 50]);
      assert.deepEqual(await airspace.checkRoute({ positions, reference: 'ground', horizontalMargin: 10 }), []);
    }
  });
});
