import assert from 'node:assert/strict';
import { it } from 'node:test';
import { allCodes, clearance, earth, metresBetween, moved, Random, sampled } from './random.mjs';
import { assertLeaksNothing, block, cameraAt, onBothBuilds, rectangle, refusal, settle } from './support.mjs';

const START = Date.parse('2027-03-01T00:00Z');
const at = (seconds) => new Date(START + 1000 * seconds);
const routeOf = (positions, more) => ({ positions, reference: 'ellipsoid', ...more });
const acrossBlock = routeOf([
  [117.001, 38.999, 50],
  [117.001, 39.004, 50],
]);

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

function anyRoute(random, centre, metres) {
  const positions = Array.from({ length: 4 }, () => [...random.near(centre, metres), random.real(-50, 120)]);
  const times = positions.map((_, i) => at(60 * i + random.real(0, 40)));
  return routeOf(positions, { times, horizontalMargin: random.real(1, 30), verticalMargin: random.real(1, 20) });
}

/** `gapOf(point)` is how far the aircraft is from touching. Returns how many of the points touch. */
function assertAgree(conflicts, points, gapOf, tolerance) {
  let touching = 0;
  for (const point of points) {
    const covers = ({ entry, exit }) => point.distance > entry.distance - 1e-3 && point.distance < exit.distance + 1e-3;
    const gap = gapOf(point);
    if (gap < 0 || gap > tolerance) assert.equal(conflicts.some(covers), gap < 0, `${gap} at ${point.distance}`);
    touching += gap < 0;
  }
  return touching;
}

await onBothBuilds((grid) => {
  async function airspaceWith(zone, options) {
    const airspace = grid.createAirspace(options);
    await airspace.add({ ...block, id: 'zone', ...zone });
    return airspace;
  }

  it('finds the conflicts that sampling finds, with margins and time', async () => {
    const random = new Random(4);
    let touching = 0;
    for (let round = 0; round < 30; round++) {
      const centre = random.place();
      const zone = random.zone(centre, 300);
      const airspace = await airspaceWith({ ...zone, active: [{ start: at(40), end: at(170) }] });
      const route = { ...anyRoute(random, centre, 450), timeMargin: 5 };
      if (round % 3 === 0) route.horizontalMargin = route.verticalMargin = 0;
      const gapOf = ({ position, time }) =>
        Math.max(
          clearance(zone.geometry, position) - route.horizontalMargin,
          zone.lower - position[2] - route.verticalMargin,
          position[2] - zone.upper - route.verticalMargin,
          (Math.abs(time - at(105)) - 70_000) / 1000,
        );
      const conflicts = await airspace.checkRoute(route);
      touching += assertAgree(conflicts, sampled(route, 150), gapOf, 0.01);
      for (const end of conflicts.flatMap(({ entry, exit }) => [entry, exit])) {
        if (end.distance > 0 && end.time < route.times[3]) assertNear(gapOf(end), 0, 0.01);
      }
      airspace.destroy();
    }
    assert.ok(touching > 1000);
  });

  it('meets a wall 2 m thick just where GeographicLib puts it, on legs of any length', async () => {
    const random = new Random(5);
    for (const length of [50, 5e3, 5e5, 5e5, 3e6, 1.5e7]) {
      const from = random.place();
      const [azimuth, distance] = [random.real(20, 160), length * random.real(0.2, 0.8)];
      const { lon2, lat2, azi2 } = earth.Direct(from[1], from[0], azimuth, distance);
      const corner = (along, aside) => moved(moved([lon2, lat2], azi2, along), azi2 + 90, aside);
      const coordinates = [[corner(0, -5), corner(0, 5), corner(2, 5), corner(2, -5)]];
      const airspace = await airspaceWith({ geometry: { type: 'Polygon', coordinates } });
      const conflicts = await airspace.checkRoute(
        routeOf([
          [...from, 0],
          [...moved(from, azimuth, length), 100],
        ]),
      );
      assert.equal(conflicts.length, 1);
      const [{ entry, exit }] = conflicts;
      assertNear(entry.distance, distance, 0.005);
      assertNear(exit.distance, distance + 2, 0.005);
      assertNear(metresBetween(entry.position, [lon2, lat2]), 0, 0.005);
      assertNear(entry.position[2], (100 * distance) / length, 0.02);
      assert.equal(entry.time, undefined);
    }
  });

  it('flies over a pole, above the ceiling, and with a margin of kilometres', async () => {
    const cap = { type: 'Polygon', coordinates: [[0, 90, 180, -90].map((lon) => [lon, 89.5])] };
    const polar = await airspaceWith({ geometry: cap, upper: Infinity });
    for (const level of [undefined, 7]) {
      const route = routeOf(
        [
          [30, 87, 30_000],
          [-150, 87, 30_000],
        ],
        { horizontalMargin: 5000 },
      );
      const [{ entry, exit }, ...rest] = await polar.checkRoute(route, { level });
      assertNear(entry.distance, earth.Inverse(87, 30, 89.5, 30).s12 - 5000, 0.02);
      assertNear(exit.distance, earth.Inverse(87, 30, 89.5, -150).s12 + 5000, 0.02);
      assert.deepEqual(rest, []);
    }
    const unlimited = await airspaceWith({ upper: Infinity });
    const high = routeOf(acrossBlock.positions.map(([lon, lat]) => [lon, lat, 30_000]));
    const [{ code }] = await unlimited.checkRoute(high, { level: 7 });
    assert.equal(code, grid.encode([117.001, 39.00001, 30_000], 7));
  });

  it('handles vertical legs, hovering and weekly hours', async () => {
    const weekly = [{ days: ['MON'], start: '00:10Z', end: '00:20Z' }];
    const airspace = await airspaceWith({ lower: 50 });
    await airspace.add({ ...block, id: 'mondays', lower: 150, upper: 300, active: [{ weekly }] });
    const positions = [0, 200, 200, 0].map((height) => [117.001, 39.001, height]);
    const times = [0, 200, 700_000, 700_200].map(at);
    const conflicts = await airspace.checkRoute(routeOf(positions, { times, verticalMargin: 10, timeMargin: 60 }));
    assert.deepEqual(
      conflicts.map(({ zoneId, entry, exit }) => [zoneId, entry.time, exit.time, exit.distance]),
      [
        ['zone', at(40), at(130), 0],
        ['mondays', at(540), at(1260), 0],
        ['mondays', at(604_800 + 540), at(604_800 + 1260), 0],
        ['zone', at(700_070), at(700_160), 0],
      ],
    );
  });

  it('follows the ground, with the route and with the limits', async () => {
    const hill = (lat) => 200 * Math.exp(-(((lat - 39.01) / 0.003) ** 2));
    const height = (lonLat) => lonLat.filter((_, i) => i % 2).map(hill);
    const ground = { height, reference: 'ellipsoid', spacing: 4 };
    const geometry = rectangle(117, 39, 117.002, 39.02);
    const over = (metres, reference) => ({
      positions: [
        [117.001, 38.99, metres],
        [117.001, 39.03, metres],
      ],
      reference,
    });
    const [flat, following] = await Promise.all([
      airspaceWith({ geometry, lower: 150, upper: 400 }, { ground }),
      airspaceWith({ geometry, lower: 0, upper: 50, reference: 'ground' }, { ground }),
    ]);

    const [top] = await flat.checkRoute(over(50, 'ground'));
    for (const { position } of [top.entry, top.exit]) assertNear(hill(position[1]), 100, 0.02);
    const [side] = await following.checkRoute(over(220, 'ellipsoid'));
    for (const { position } of [side.entry, side.exit]) assertNear(hill(position[1]), 168.5, 1.5);
    assert.equal((await following.checkRoute(over(49, 'ground'))).length, 1);
    assert.deepEqual(await following.checkRoute(over(55, 'ground')), []);

    await flat.addRoute({ ...over(50, 'ground'), id: 'survey', horizontalMargin: 1, verticalMargin: 5 });
    const filter = ({ route }) => route;
    assert.deepEqual(flat.zonesAt([117.001, 39.01, 250], { filter }), ['survey']);
    assert.deepEqual(flat.zonesAt([117.001, 39.01, 50], { filter }), []);
  });

  it('has a conflict by level exactly where the aircraft touches one of the cells', async () => {
    const random = new Random(6);
    let touching = 0;
    for (let round = 0; round < 15; round++) {
      const airspace = grid.createAirspace();
      const centre = random.place();
      const route = anyRoute(random, centre, 450);
      const scattered = Array.from({ length: 60 }, () => [...random.near(centre, 300), random.real(-200, 200)]);
      const id = await [
        () => airspace.add(random.zone(centre, 200)),
        () => airspace.addRoute({ ...anyRoute(random, centre, 300), times: undefined }),
        () => airspace.addCells({ codes: scattered.map((position) => grid.encode(position, random.among([6, 7]))) }),
      ][round % 3]();
      const cells = (await allCodes(airspace, id, 6)).map((code) => grid.decode(code));
      const gapTo = ({ west, south, east, north, bottom, top }, position) => {
        const vertical = Math.max(bottom - position[2], position[2] - top) - route.verticalMargin;
        if (vertical > 1 || Math.abs(position[1] - south) > 1e-3) return Infinity;
        return Math.max(vertical, clearance(rectangle(west, south, east, north), position) - route.horizontalMargin);
      };
      const conflicts = await airspace.checkRoute(route, { level: 6 });
      const gapOf = ({ position }) => Math.min(...cells.map((cell) => gapTo(cell, position)));
      touching += assertAgree(conflicts, sampled(route, 60), gapOf, 0.01);
      for (const { code, entry } of conflicts) {
        assert.ok(
          gapTo(
            cells.find((cell) => cell.code === code),
            entry.position,
          ) < 0.01,
        );
      }
      airspace.destroy();
    }
    assert.ok(touching > 300);
  });

  it('checks one flight plan against another, as comparing all their points would', async () => {
    const random = new Random(7);
    let touching = 0;
    for (let round = 0; round < 12; round++) {
      const airspace = grid.createAirspace();
      const centre = random.place();
      const [own, other] = [0, 1].map(() => ({ ...anyRoute(random, centre, 60), timeMargin: random.real(0, 20) }));
      if (round % 4 === 0) own.times = undefined;
      await airspace.addRoute(other);
      const theirs = sampled(other, 300);
      const gapOf = ({ position, time }) =>
        theirs.reduce((least, point) => {
          const apart = Math.max(
            Math.abs(position[2] - point.position[2]) - own.verticalMargin - other.verticalMargin,
            own.times ? Math.abs(time - point.time) / 1000 - own.timeMargin - other.timeMargin : -1,
          );
          if (apart > Math.min(least, 1)) return least;
          const beside = metresBetween(position, point.position) - own.horizontalMargin - other.horizontalMargin;
          return Math.min(least, Math.max(apart, beside));
        }, Infinity);
      touching += assertAgree(await airspace.checkRoute(own), sampled(own, 60), gapOf, 0.5);
      airspace.destroy();
    }
    assert.ok(touching > 100);
  });

  it('has a timed corridor only where and when its aircraft is', async () => {
    const airspace = grid.createAirspace();
    const margins = { horizontalMargin: 10, verticalMargin: 10, timeMargin: 5 };
    const flight = (delay) => ({ ...acrossBlock, ...margins, times: [at(delay), at(delay + 100)] });
    await airspace.addRoute({ ...flight(0), id: 'first' });
    for (const level of [undefined, 7, 9]) {
      const zonesThen = (seconds) => airspace.zonesAt([117.001, 39.0015, 55], { level, time: at(seconds) });
      assert.deepEqual([40, 44, 56, 60].map(zonesThen), [[], ['first'], ['first'], []]);
      assert.equal((await airspace.checkRoute(flight(13), { level })).length, 1);
      assert.equal((await airspace.checkRoute(flight(16), { level })).length, 0);
    }
    assert.deepEqual(await airspace.checkRoute(flight(0), { filter: ({ id }) => id !== 'first' }), []);

    const view = airspace.createView();
    const isShownAt = async (seconds) => {
      view.setOptions({ time: at(seconds) });
      return (await settle(view, cameraAt([117.001, 39.0015, 900]))).tiles.length > 0;
    };
    assert.deepEqual([await isShownAt(-6), await isShownAt(104), await isShownAt(106)], [false, true, false]);
    await airspace.update('first', { times: flight(100).times, color: 'lime' });
    assert.equal(await isShownAt(106), true);
    await assert.rejects(airspace.update('first', { upper: 9 }), refusal('invalid-option', /corridor/));
  });

  it('counts, lists and streams a corridor of 500 km by 2 m alike', async () => {
    const airspace = grid.createAirspace();
    const positions = [
      [178, 39, 100],
      [...moved([178, 39], 50, 5e5), 3000],
    ];
    const id = await airspace.addRoute(routeOf(positions, { horizontalMargin: 1, verticalMargin: 1 }));
    const { west, east, bottom, top } = airspace.get(id).bounds;
    assert.deepEqual([Math.round(west), Math.ceil(east), bottom, top], [178, -177, 99, 3001]);
    const codes = new Set(await allCodes(airspace, id, 7));
    let instances = 0;
    for await (const tile of airspace.instances(id, 5)) instances += tile.count;
    assert.deepEqual([codes.size, instances], [await airspace.count(id, 7), await airspace.count(id, 5)]);
    for (const { position } of sampled({ positions }, 2000)) assert.ok(codes.has(grid.encode(position, 7)));
  });

  it('refuses bad routes, and leaks nothing', async () => {
    const airspace = await airspaceWith();
    const refusals = async () => {
      for (const [changes, code, message] of [
        [{ reference: undefined }, 'missing-reference'],
        [{ reference: 'ground' }, 'missing-ground'],
        [{ positions: [[117, 39, 0]] }, 'invalid-route', /2 positions/],
        [
          {
            positions: [
              [117, 39, 0],
              [117, 39],
            ],
          },
          'invalid-position',
          /Position 1/,
        ],
        [
          {
            positions: [
              [117, 39, 0],
              [39, 117, 0],
            ],
          },
          'invalid-position',
          /Position 1.*swapped/,
        ],
        [
          {
            positions: [
              [0, 0, 0],
              [180, 0, 0],
            ],
          },
          'invalid-route',
          /opposite/,
        ],
        [{ times: [at(0)] }, 'invalid-route', /one time for each/],
        [{ times: [at(1), at(0)] }, 'invalid-time', /earlier/],
        [{ times: [at(0), '2027-03-02T00:00'] }, 'invalid-time', /ambiguous/],
        [{ horizontalMargin: -1 }, 'invalid-route', /horizontalMargin -1/],
        [{ timeMargin: NaN }, 'invalid-route', /timeMargin NaN/],
      ]) {
        await assert.rejects(airspace.checkRoute({ ...acrossBlock, ...changes }), refusal(code, message));
      }
      await assert.rejects(airspace.checkRoute(acrossBlock, { signal: AbortSignal.abort() }), refusal('aborted'));
      await assert.rejects(airspace.checkRoute(acrossBlock, { filter: () => assert.fail('mine') }), /mine/);
      await assert.rejects(
        airspace.addRoute({ ...acrossBlock, verticalMargin: 5 }),
        refusal('invalid-route', /above 0/),
      );
    };
    await assertLeaksNothing(grid, async () => {
      for (let i = 0; i < 50; i++) await refusals();
    });
  });
});
