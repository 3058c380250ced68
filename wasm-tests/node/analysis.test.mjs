import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { GeometryFactory } from 'jsts/org/locationtech/jts/geom.js';
import GeoJSONReader from 'jsts/org/locationtech/jts/io/GeoJSONReader.js';
import OverlayOp from 'jsts/org/locationtech/jts/operation/overlay/OverlayOp.js';
import { loadGrid } from '../../dist/index.js';
import { allCodes, earth, metresBetween, moved, Random, sampled } from './random.mjs';
import { anyCombination, anyFlight, anyZone, HILLY, hillsAt, START } from './scenery.mjs';
import { block, rectangle, refusal } from './support.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

const reader = new GeoJSONReader(new GeometryFactory());

/** In degrees from a centre, so that it does not wrap. */
function shapeOf({ geometry }, [lon, lat]) {
  const near = ([x, y]) => [((x - lon + 540) % 360) - 180, y - lat];
  return reader.read({
    type: 'Polygon',
    coordinates: geometry.coordinates.map((ring) => [...ring, ring[0]].map(near)),
  });
}

function squareMetresOf({ coordinates }) {
  const areas = coordinates.map((ring) => {
    const polygon = earth.Polygon(false);
    for (const [lon, lat] of ring) polygon.AddPoint(lat, lon);
    return Math.abs(polygon.Compute(false, true).area);
  });
  return areas.reduce((rest, hole) => rest - hole);
}

function assertVolume(actual, expected) {
  assert.ok(Math.abs(actual - expected) <= 1e-3 * expected, `${actual} is not ${expected}`);
}

it('measures prisms, corridors and cells', async () => {
  const random = new Random(21);
  const airspace = grid.createAirspace({ ...HILLY, ceiling: 300 });
  const measure = async (id) => airspace.volume(await id);
  for (const metres of [2, 50, 800, 800]) {
    const zone = anyZone(random, random.place(), metres, random.among(['keep-in', 'keep-out']));
    assertVolume(await measure(airspace.add(zone)), squareMetresOf(zone.geometry) * (zone.upper - zone.lower));
  }
  // On a plateau, and far wider than the ground that is kept.
  const plateau = grid.createAirspace({
    ground: { reference: 'ellipsoid', height: (lonLat) => new Float64Array(lonLat.length / 2).fill(5000) },
  });
  const province = { geometry: rectangle(88, 30, 91, 33), lower: 0, upper: 120 };
  assertVolume(
    await plateau.volume(await plateau.add({ ...province, reference: 'ground' })),
    await plateau.volume(await plateau.add({ ...province, lower: 5000, upper: 5120, reference: 'ellipsoid' })),
  );
  // Whole waves of hills, whose mean is 0.
  const geometry = rectangle(179.99, 39, -179.99, 39.01);
  assertVolume(
    await measure(airspace.add({ geometry, lower: 0, upper: Infinity, reference: 'ground' })),
    300 * squareMetresOf(geometry),
  );
  // A cylinder sweeps its own volume, its roof through the climb, and its side along the way.
  const climb = [
    [0, 0, 20],
    [...moved([0, 0], 50, 900), 120],
  ];
  assertVolume(
    await measure(
      airspace.addRoute({ positions: climb, reference: 'ellipsoid', horizontalMargin: 9, verticalMargin: 5 }),
    ),
    Math.PI * 9 ** 2 * (10 + 100) + 18 * 10 * 900,
  );
  const positions = [[0, 0], moved([0, 0], 50, 900)].map((place) => [...place, 100]);
  const corridor = airspace.addRoute({ positions, reference: 'ellipsoid', horizontalMargin: 20, verticalMargin: 2 });
  assertVolume(await measure(corridor), (900 * 40 + Math.PI * 400) * 4);

  const codes = [5, 7, 9].map((level) => grid.encode([...random.near([117, 39], 9000), 50], level));
  const sizes = codes
    .map((code) => grid.decode(code))
    .map(
      ({ west, south, east, north, bottom, top }) =>
        squareMetresOf(rectangle(west, south, east, north)) * (top - bottom),
    );
  assertVolume(await measure(airspace.addCells({ codes })), sizes[0] + sizes[1] + sizes[2]);
});

it('measures cells of mixed levels that repeat and hold one another', async () => {
  const [airspace, random] = [grid.createAirspace(), new Random(23)];
  const anyCode = (level) => grid.encode([...random.near([117, 39], 300), random.real(0, 300)], level);
  const codes = Array.from({ length: 3000 }, (_, i) => anyCode(i % 20 ? 7 + (i % 3) : 6));
  const expected = grid
    .compact(codes)
    .map((code) => grid.decode(code))
    .reduce((sum, cell) => {
      const { west, south, east, north, bottom, top } = cell;
      return sum + squareMetresOf(rectangle(west, south, east, north)) * (top - bottom);
    }, 0);
  assertVolume(await airspace.volume(await airspace.addCells({ codes })), expected);
  airspace.destroy();
});

it('measures combinations as polygon clipping does, layer by layer', async () => {
  const random = new Random(22);
  for (let round = 0; round < 5; round++) {
    // Zones that all follow the ground have the volume that they have on the flat.
    const reference = round % 2 ? 'ground' : 'ellipsoid';
    const [airspace, centre] = [grid.createAirspace(HILLY), random.place()];
    const lists = await anyCombination(random, airspace, centre, 150, round % 3 ? 'keep-in' : 'keep-out');
    const zones = Object.values(lists).flat();
    for (const { id } of zones) await airspace.update(id, { reference });
    const heights = zones.flatMap(({ lower, upper }) => [lower, upper]).sort((a, b) => a - b);
    const perSquareDegree =
      1e8 * metresBetween(centre, [centre[0] + 1e-4, centre[1]]) * metresBetween(centre, [centre[0], centre[1] + 1e-4]);
    const empty = reader.read({ type: 'MultiPolygon', coordinates: [] });
    let expected = 0;
    for (let i = 1; i < heights.length; i++) {
      const unionOf = (list) =>
        list
          .filter(({ lower, upper }) => lower < heights[i] && upper >= heights[i])
          .map((zone) => shapeOf(zone, centre))
          .reduce((a, b) => OverlayOp.union(a, b), empty);
      const kept = lists.within
        ? OverlayOp.intersection(unionOf(lists.include), unionOf(lists.within))
        : unionOf(lists.include);
      if (!kept.isEmpty())
        expected +=
          OverlayOp.difference(kept, unionOf(lists.exclude)).getArea() *
          perSquareDegree *
          (heights[i] - heights[i - 1]);
    }
    assertVolume(await airspace.volume('all'), expected);
    airspace.destroy();
  }
});

it('finds the zones that overlap, as polygon clipping and lists of codes do', async () => {
  const random = new Random(23);
  for (let round = 0; round < 6; round++) {
    const [airspace, centre] = [grid.createAirspace(HILLY), random.place()];
    const reference = round % 2 ? 'ground' : 'ellipsoid';
    const zones = [];
    for (let i = 0; i < 14; i++) {
      const hours = random.among([undefined, [0, 2], [1, 3], [2, 4]]);
      const active = hours && [{ start: new Date(START + 36e5 * hours[0]), end: new Date(START + 36e5 * hours[1]) }];
      const zone = { ...anyZone(random, centre, 120, random.among(['keep-in', 'keep-out'])), reference, active };
      const id = await airspace.add(zone);
      zones.push({
        ...zone,
        id,
        hours: hours ?? [-9, 9],
        shape: shapeOf(zone, centre),
        codes: new Set(await allCodes(airspace, id, 7)),
      });
    }
    const pairsWhere = (test) =>
      zones.flatMap((a, i) =>
        zones
          .slice(i + 1)
          .filter((b) => test(a, b))
          .map((b) => [a.id, b.id]),
      );
    const together = (a, b) => a.hours[0] < b.hours[1] && b.hours[0] < a.hours[1];
    const share = (a, b) =>
      a.lower < b.upper && b.lower < a.upper && OverlayOp.intersection(a.shape, b.shape).getArea() > 0;
    assert.deepEqual(
      await airspace.overlaps(),
      pairsWhere((a, b) => together(a, b) && share(a, b)),
    );
    assert.deepEqual(
      await airspace.overlaps({ level: 7 }),
      pairsWhere((a, b) => together(a, b) && [...a.codes].some((code) => b.codes.has(code))),
    );
    const counts = ({ hours, role }) => hours[0] <= 2.5 && hours[1] >= 2.5 && role === 'keep-out';
    assert.deepEqual(
      await airspace.overlaps({ time: new Date(START + 2.5 * 36e5), filter: ({ role }) => role === 'keep-out' }),
      pairsWhere((a, b) => counts(a) && counts(b) && share(a, b)),
    );
    airspace.destroy();
  }
});

it('does not take touching for sharing', async () => {
  const triangle = (...corners) => ({
    geometry: { type: 'Polygon', coordinates: [corners.map(([x, y]) => [117 + x / 1e3, 39 + y / 1e3])] },
  });
  const ground = { reference: 'ground' };
  const weekly = (start, end) => ({ active: [{ weekly: [{ days: ['MON'], start, end }] }] });
  const hilltop = hillsAt(117.005, 39);
  const onHill = { geometry: rectangle(117.004, 38.999, 117.006, 39.001) };
  const cell = { codes: [grid.encode([117.0001, 39.0001, 50], 5)] };
  const line = {
    positions: [
      [117, 39.001, 130],
      [117.002, 39.001, 130],
    ],
    reference: 'ellipsoid',
    horizontalMargin: 10,
  };
  for (const [index, [first, second, isShared]] of [
    [{}, {}, true],
    [{}, { geometry: rectangle(117.0025, 39, 117.005, 39.001) }, false],
    [{}, { geometry: rectangle(117.00249999, 39, 117.005, 39.001) }, true],
    [{ geometry: rectangle(179, 0, 180, 1) }, { geometry: rectangle(-180, 0, -179, 1) }, false],
    [triangle([0, 0], [7, 3], [0, 3]), triangle([0, 0], [7, 0], [7, 3], [7 / 3, 1]), false],
    [ground, { ...ground, lower: 120, upper: 300 }, false],
    [{ ...onHill, ...ground }, { ...onHill, lower: hilltop + 119.9, upper: 300 }, true],
    [{ ...onHill, ...ground }, { ...onHill, lower: hilltop + 121, upper: 300 }, false],
    [weekly('08:00Z', '10:00Z'), weekly('10:00Z', '12:00Z'), false],
    [weekly('08:00Z', '10:00Z'), weekly('17:59+08:00', '20:00+08:00'), true],
    [{ geometry: rectangle(116.9, 39, 117, 39.1) }, cell, false],
    [{ geometry: rectangle(116.9, 39, 117.00000001, 39.1) }, cell, true],
    [{}, { ...line, verticalMargin: 10 }, false],
    [{}, { ...line, verticalMargin: 10.01 }, true],
  ].entries()) {
    const airspace = grid.createAirspace(HILLY);
    await airspace.add({ ...block, ...first });
    await (second.codes
      ? airspace.addCells(second)
      : second.positions
        ? airspace.addRoute(second)
        : airspace.add({ ...block, ...second }));
    assert.equal((await airspace.overlaps()).length, Number(isShared), `Case ${index}`);
    airspace.destroy();
  }
});

it('knows what a combination leaves out', async () => {
  const airspace = grid.createAirspace();
  await airspace.add({ id: 'a', ...block });
  await airspace.add({ id: 'b', ...block, geometry: rectangle(117.001, 39.001, 117.004, 39.004) });
  await airspace.add({ id: 'in both', ...block, geometry: rectangle(117.0015, 39.0015, 117.002, 39.002) });
  await airspace.addCombined({ id: 'a less b', include: ['a'], exclude: ['b'] });
  await airspace.addCombined({ id: 'a and b', include: ['a'], within: ['b'] });
  const partnersOf = async (id) =>
    (await airspace.overlaps())
      .filter((pair) => pair.includes(id))
      .flat()
      .filter((other) => other !== id);
  assert.deepEqual(await partnersOf('a less b'), ['a']);
  assert.deepEqual(await partnersOf('a and b'), ['a', 'b', 'in both']);
  assert.equal(await airspace.volume(await airspace.addCombined({ include: ['in both'], exclude: ['a'] })), 0);
});

it("lists a flight's stays in the cells of its corridor, and two that conflict share one", async () => {
  const random = new Random(24);
  let conflicts = 0;
  for (let round = 0; round < 6; round++) {
    const [airspace, centre, level] = [grid.createAirspace(HILLY), random.place(), random.among([5, 6, 7])];
    const flights = [];
    for (let i = 0; i < 4; i++) {
      const route = anyFlight(random, centre, 100);
      const met = (await airspace.checkRoute(route)).map(({ zoneId }) => zoneId);
      const id = await airspace.addRoute(route);
      const { codes, from, to } = await airspace.occupancy(route, level);
      assert.deepEqual([...new Set(codes)].sort(), (await allCodes(airspace, id, level)).sort());
      assert.deepEqual(from, from.toSorted());
      const rows = new Map();
      codes.forEach((code, row) => rows.set(code, [...(rows.get(code) ?? []), [from[row], to[row]]]));
      const isIn = (code, start, end) => rows.get(code)?.some((stay) => stay[0] <= end && start <= stay[1]) ?? false;

      for (const { position, time } of sampled(route, 20)) {
        const [lon, lat] = random.near(position, route.horizontalMargin);
        const ground = route.reference === 'ground' ? hillsAt(...position) : 0;
        const height = position[2] + ground + route.verticalMargin * random.real(-0.99, 0.99);
        const when = time + 1000 * route.timeMargin * random.real(-1, 1);
        assert.ok(isIn(grid.encode([lon, lat, height], level), when, when));
      }
      // No stay is much longer than the aircraft is there.
      for (let n = 0; n < 20; n++) {
        const row = Math.floor(random.real(0, codes.length));
        const { west, south, bottom } = grid.decode(codes[row]);
        const holds = (time) =>
          airspace.zonesAt([west + 1e-6, south + 1e-6, bottom + 0.1], { level, time: new Date(time) }).includes(id);
        if (to[row] - from[row] > 20e3) assert.ok(holds(from[row] + 1000) && holds(to[row] - 1000));
      }
      for (const other of flights.filter((flight) => met.includes(flight.id))) {
        assert.ok(codes.some((code, row) => other.isIn(code, from[row], to[row])));
        conflicts++;
      }
      flights.push({ id, isIn, met });
    }
    const expected = flights.flatMap((a, i) =>
      flights
        .slice(i + 1)
        .filter((b) => b.met.includes(a.id))
        .map((b) => [a.id, b.id]),
    );
    assert.deepEqual(await airspace.overlaps(), expected);
    const byCells = (await airspace.overlaps({ level })).map(String);
    assert.ok(expected.every((pair) => byCells.includes(String(pair))));
    airspace.destroy();
  }
  assert.ok(conflicts > 3);
});

it('refuses the occupancy of a route without times, and takes one without margins', async () => {
  const airspace = grid.createAirspace();
  const route = {
    positions: [
      [117.0001, 39.0001, 50],
      [117.0001, 39.0001, 50],
    ],
    reference: 'ellipsoid',
  };
  await assert.rejects(airspace.occupancy(route, 7), refusal('invalid-route', /needs times/));
  assert.deepEqual(await airspace.occupancy({ ...route, times: [new Date(0), new Date(5000)] }, 7), {
    codes: [grid.encode(route.positions[0], 7)],
    from: Float64Array.of(0),
    to: Float64Array.of(5000),
  });
});
