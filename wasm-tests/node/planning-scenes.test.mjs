// Seeded scenes, judged by dense sampling and by a plain search over the cells. BDG_SCENES runs more of them.

import assert from 'node:assert/strict';
import { after as afterAll, test } from 'node:test';
import { Voxels } from '../../bench/lib/voxels.mjs';
import { loadGrid } from '../../dist/index.js';
import { after, airspaceWith, BAND, CELL, frameAt, lengthOf, planned } from './planning.mjs';
import { clearance, metresBetween, Random, sampled } from './random.mjs';
import { refusal } from './support.mjs';
import { anyHills, modelOf } from './terrains.mjs';

const SCENES = Number(process.env.BDG_SCENES ?? 400);
const FIRST = Number(process.env.BDG_FIRST_SCENE ?? 0);

const grid = await loadGrid({ threads: 1 });
afterAll(() => grid.destroy());

/** Runs one scene for each seed, and names the seed of one that fails. */
async function forEachSeed(count, run) {
  for (let seed = FIRST; seed < FIRST + count; seed++) {
    const random = new Random(1 + 7919 * seed);
    random.real(0, 1);
    await run(random).catch((cause) => assert.fail(new Error(`Scene ${seed}: ${cause.message}`, { cause })));
  }
}

/** No straight flight at any height is clear, with a cell to spare all round, at either end of the time allowed. */
async function assertNoPlainRoute(airspace, request, options) {
  const { from, via, to, lower, upper, reference, departure, latestDeparture } = request;
  const [horizontalMargin, verticalMargin] = [request.horizontalMargin + CELL, request.verticalMargin + CELL];
  for (let height = lower.height; height < upper.height; height += 10) {
    const positions = [from, ...via, to]
      .flatMap((stop) => [stop.with(2, height), stop, stop.with(2, height)])
      .slice(1, -1);
    for (const start of new Set([departure, latestDeparture])) {
      let time = +start;
      const times = positions.map((position, i) => {
        const last = positions[Math.max(i - 1, 0)];
        return new Date(
          (time += 1000 * Math.max(metresBetween(last, position) / 12, Math.abs(last[2] - position[2]) / 4)),
        );
      });
      const route = { positions, reference, horizontalMargin, verticalMargin, timeMargin: 15, ...(start && { times }) };
      assert.notDeepEqual(await airspace.checkRoute(route, options), [], `It is clear at ${height} m`);
    }
  }
}

test('every route passes checkRoute and dense sampling', async () => {
  let found = 0;
  await forEachSeed(SCENES, async (random) => {
    const isHilly = random.real(0, 1) < 0.15;
    const centre = isHilly ? [117.1, 39.1] : random.place();
    const groundAt = isHilly ? anyHills(random) : () => -100;
    const reference = isHilly ? 'ground' : 'ellipsoid';
    const zones = Array.from({ length: 10 }, () => {
      const zone = { ...random.zone(random.near(centre, 300), random.real(20, 110)), reference };
      const start = random.real(-60, 60);
      return random.real(0, 1) < 0.3 ? { ...zone, active: [{ start: after(start), end: after(start + 50) }] } : zone;
    });
    const isFenced = random.real(0, 1) < 0.3;
    if (isFenced)
      zones.push({ ...random.zone(centre, 900), lower: isHilly ? 0 : -50, upper: 75, reference, role: 'keep-in' });
    const ground = { height: isHilly ? modelOf(groundAt) : -100, reference: 'ellipsoid' };
    const airspace = await airspaceWith(grid, zones, { ground, geoid: 0 });

    const isAbsolute = isHilly && random.real(0, 1) < 0.5;
    const stop = () => {
      const place = random.near(centre, 450);
      return [...place, random.real(1, 60) + (isAbsolute ? groundAt(...place) : 0)];
    };
    const [lower, upper] = [random.real(5, 25), random.real(40, 80)];
    const request = {
      from: stop(),
      to: stop(),
      via: random.real(0, 1) < 0.15 ? [stop()] : [],
      reference: isAbsolute ? 'ellipsoid' : reference,
      lower: { height: lower, reference },
      upper: { height: upper, reference },
      horizontalMargin: random.among([0, 3, 10, 20]),
      verticalMargin: random.among([0, 2, 10]),
      ...(random.real(0, 1) < 0.4 && {
        departure: after(0),
        latestDeparture: after(random.among([0, 200])),
        speed: 12,
        climbRate: 4,
      }),
    };
    const options = { level: random.among([undefined, undefined, undefined, 6, 7, 8]) };
    const route = await planned(airspace, request, options).catch(async (error) => {
      if (error.code !== 'no-route') throw error;
      if (!isAbsolute) await assertNoPlainRoute(airspace, request, options);
    });
    airspace.destroy();
    if (!route) return;
    found++;

    const isAtStop = (position) =>
      [request.from, request.to, ...request.via].some(([, lat]) => Math.abs(lat - position[1]) < 1e-9);
    for (const { position, time } of sampled(route, 25)) {
      const height = position[2] - (isAbsolute ? groundAt(...position) : 0);
      assert.ok(isAtStop(position) || (height > lower - 0.2 && height < upper + 0.2), `Out of the band: ${height}`);
      for (const zone of zones) {
        const [bottom, top] = [height - request.verticalMargin, height + request.verticalMargin];
        if (zone.role) {
          assert.ok(top <= zone.upper && clearance(zone.geometry, position) <= -0.999 * request.horizontalMargin);
        } else if (
          top >= zone.lower &&
          bottom <= zone.upper &&
          !(time < zone.active?.[0].start || time > zone.active?.[0].end)
        ) {
          // On a slope, a zone beside the aircraft stands on other ground.
          const room = Math.min(top - zone.lower, zone.upper - bottom) / Math.tan((32 * Math.PI) / 180);
          assert.ok(
            clearance(zone.geometry, position) > 0.999 * Math.min(request.horizontalMargin, isHilly ? room : Infinity),
          );
        }
      }
    }
  });
  assert.ok(found > 0.4 * SCENES, `${found}`);
});

test('it gets through mazes whose passages are two cells wider than the aircraft', () =>
  forEachSeed(SCENES / 20, async (random) => {
    const { at, box } = frameAt(random.near(random.place(), 500), random.real(0, 7));
    const [horizontalMargin, thick, size] = [random.among([0, 4, 10]), random.among([0.2, 6]), 7];
    const pitch = 2 * horizontalMargin + 2 * CELL + thick;
    // Each room opens to the one it was first reached from.
    const [doors, seen] = [new Set(), new Set()];
    const dig = (x, y) => {
      seen.add(`${x},${y}`);
      const ways = [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ].map((way) => [...way, random.real(0, 1)]);
      for (const [dx, dy] of ways.sort((a, b) => a[2] - b[2])) {
        if (Math.min(x + dx, y + dy) < 0 || Math.max(x + dx, y + dy) >= size || seen.has(`${x + dx},${y + dy}`))
          continue;
        doors.add(`${x + dx / 2},${y + dy / 2}`);
        dig(x + dx, y + dy);
      }
    };
    dig(0, 0);
    const walls = [];
    for (let line = -0.5; line < size; line++) {
      for (let room = 0; room < size; room++) {
        const across = [line * pitch - thick / 2, line * pitch + thick / 2];
        const along = [(room - 0.5) * pitch - thick / 2, (room + 0.5) * pitch + thick / 2];
        if (!doors.has(`${line},${room}`)) walls.push(box(across[0], along[0], across[1], along[1]));
        if (!doors.has(`${room},${line}`)) walls.push(box(along[0], across[0], along[1], across[1]));
      }
    }
    const airspace = await airspaceWith(grid, walls);
    const request = {
      ...BAND,
      horizontalMargin,
      from: at(0, 0, 50),
      to: at((size - 1) * pitch, (size - 1) * pitch, 50),
    };
    await planned(airspace, request);
    await assert.rejects(
      airspace.planRoute({ ...request, to: at(-300, 0, 50) }),
      refusal('no-route', /start is walled in/),
    );
    airspace.destroy();
  }));

test('it finds the one window of a courtyard, two cells wider and taller than the aircraft', () =>
  forEachSeed(SCENES / 10, async (random) => {
    const level = random.among([undefined, undefined, 7]);
    // With a level, walls are their cells, which narrow a slanting gap by more than two.
    const { at, box } = frameAt(random.near(random.place(), 500), level ? 0 : random.real(0, 7));
    const [horizontalMargin, verticalMargin] = [random.among([2, 10]), random.among([2, 10])];
    const [left, sill, thick] = [random.real(-90, 50), random.real(30, 70), random.among([0.2, 40])];
    const [right, lintel] = [left + 2 * (horizontalMargin + CELL), sill + 2 * (verticalMargin + CELL)];
    const east = (from, to, limits) => box(100, from, 100 + thick, to, limits);
    const walls = [box(-101, -101, -100, 101), box(-101, -101, 101, -100), box(-101, 100, 101, 101)];
    walls.push(
      east(-101, left),
      east(right, 101),
      east(left, right, { upper: sill }),
      east(left, right, { lower: lintel }),
    );
    // Roofs on both sides of it, which the search would rather pass over.
    for (let i = 0; i < 12; i++) walls.push(box(40 + 10 * i, left - 45, 45 + 10 * i, left - 40, { upper: 95 }));
    const airspace = await airspaceWith(grid, walls);
    await planned(
      airspace,
      { ...BAND, horizontalMargin, verticalMargin, from: at(-600, 50, 40), to: at(-50, 0, 100) },
      { level },
    );
    airspace.destroy();
  }));

test('among random buildings it finds a way wherever A* over the cells does, and none longer', () =>
  forEachSeed(SCENES / 20, async (random) => {
    const { at } = frameAt();
    const buildings = Array.from({ length: 150 }, () => {
      const [width, depth] = [random.real(5, 70), random.real(5, 40)];
      const { geometry } = frameAt(at(random.real(0, 900), random.real(0, 600)), random.real(0, 7)).box(
        0,
        0,
        width,
        depth,
      );
      return {
        ring: geometry.coordinates[0],
        geometry,
        bottom: random.among([0, 0, 0, 50]),
        top: random.real(55, 160),
      };
    });
    const voxels = new Voxels(buildings, [...at(-100, -100), ...at(1000, 700)], {
      lower: 30,
      upper: 120,
      margin: 10,
      groundAt: () => 0,
    });
    const zones = buildings.map(({ geometry, bottom, top }) => ({
      geometry,
      lower: bottom,
      upper: top,
      reference: 'ellipsoid',
    }));
    const airspace = await airspaceWith(grid, zones);
    const [from, to] = [-70, 980].map((x) =>
      voxels.centreOf(voxels.indexOf(at(x, random.real(0, 600), random.real(40, 110)))),
    );
    const path =
      [from, to].every((end) => voxels.isFree[voxels.indexOf(end)]) && voxels.search(from, to, { isTuned: true });
    if (path) assert.ok(lengthOf(await planned(airspace, { ...BAND, from, to })) <= lengthOf({ positions: path }));
    airspace.destroy();
  }));
