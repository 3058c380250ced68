import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import 'jsts/org/locationtech/jts/monkey.js';
import GeoJSONReader from 'jsts/org/locationtech/jts/io/GeoJSONReader.js';
import GeometryFactory from 'jsts/org/locationtech/jts/geom/GeometryFactory.js';
import Polygonizer from 'jsts/org/locationtech/jts/operation/polygonize/Polygonizer.js';
import { loadGrid } from '../../dist/index.js';
import { Random } from './random.mjs';
import { refusal } from './support.mjs';

const grid = await loadGrid({ threading: 'worker', threads: 1 });
after(() => grid.destroy());

const reader = new GeoJSONReader(new GeometryFactory());
const closed = (ring) => [...ring, ring[0]];
const jts = (type, coordinates) => reader.read({ type, coordinates });
const jtsPolygon = (...rings) => jts('Polygon', rings.map(closed));
const pairs = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));
const box = (w, s, e, n) => pairs(`${w},${s} ${e},${s} ${e},${n} ${w},${n}`);

/** One layer of cells at every level. */
async function withZone(parts, use) {
  const airspace = grid.createAirspace();
  try {
    const geometry = { type: 'MultiPolygon', coordinates: parts };
    const id = await airspace.add({ geometry, lower: 0, upper: 0.01, reference: 'ellipsoid' });
    const holds = ([lon, lat], options) => airspace.zonesAt([lon, lat], options).length > 0;
    return await use(holds, (level) => airspace.count(id, level));
  } finally {
    airspace.destroy();
  }
}

const check = (parts, inside, outside = []) =>
  withZone(parts, (holds) => {
    for (const place of [...inside, ...outside]) assert.equal(holds(place), inside.includes(place), String(place));
  });

const SIZE = 6;
const integer = (random, end) => Math.floor(random.real(0, end));
const latticeRing = (random, most) =>
  Array.from({ length: 3 + integer(random, most - 2) }, () => [integer(random, SIZE + 1), integer(random, SIZE + 1)]);

function simpleRing(random) {
  for (;;) {
    const ring = latticeRing(random, 5);
    if (jtsPolygon(ring).isValid() && jtsPolygon(ring).getArea() > 0) return ring;
  }
}

/** A step of the lattice is a cell of level 2. It lies across 180° as often as not, which is written either way. */
async function compare(random, parts, expected) {
  const west = random.among([117, 178.5, -1]);
  const lonOf = (x, lon = west + x / 2) =>
    lon > 180 || (lon === 180 && random.among([true, false])) ? lon - 360 : lon;
  const toDegrees = ([x, y]) => [lonOf(x), y / 2 - 1];
  const given = parts.map((rings) => rings.map((ring) => ring.map(toDegrees)));
  await withZone(given, async (holds, count) => {
    let cells = 0;
    for (let cell = 0; cell < SIZE ** 2; cell++) {
      const [x, y] = [cell % SIZE, Math.floor(cell / SIZE)];
      const share = expected.intersection(jtsPolygon(box(x, y, x + 1, y + 1))).getArea();
      const place = [x + random.real(0, 1), y + random.real(0, 1)];
      assert.equal(holds(toDegrees(place)), expected.intersects(jts('Point', place)), JSON.stringify([given, place]));
      assert.equal(holds(toDegrees(place), { level: 2 }), share > 1e-9, JSON.stringify([given, x, y]));
      if (share > 1e-9) cells++;
    }
    assert.equal(await count(2), cells, JSON.stringify(given));
  });
}

it('covers all that a ring on a lattice shuts in, as JTS finds it', async () => {
  const random = new Random(11);
  for (let round = 0; round < 60; round++) {
    const ring = latticeRing(random, 9);
    const polygonizer = new Polygonizer();
    polygonizer.add(jts('LineString', closed(ring)).union(jts('Point', ring[0])));
    const faces = polygonizer.getPolygons().toArray();
    if (faces.length === 0) continue;
    await compare(
      random,
      [[ring]],
      faces.reduce((all, face) => all.union(face)),
    );
  }
});

it('makes holes of the rings that lie inside others, in any order, and unites the rest', async () => {
  const random = new Random(12);
  let holes = 0;
  for (let round = 0; round < 60; round++) {
    const rings = [simpleRing(random), random.among([simpleRing(random), box(0, 0, SIZE, SIZE - 1)])];
    const [a, b] = rings.map((ring) => jtsPolygon(ring));
    const isNested = a.covers(b) !== b.covers(a);
    holes += Number(isNested);
    const [first, other] = [isNested ? a.symDifference(b) : a.union(b), simpleRing(random)];
    await compare(random, [random.among([rings, rings.toReversed()]), [other]], first.union(jtsPolygon(other)));
  }
  assert.ok(holes >= 10, `${holes}`);
});

it('takes a second ring outside the first as an area, and a hole that comes first as a hole', async () => {
  await check([[box(8, 47, 8.001, 47.001), box(8.002, 47, 8.01, 47.01)]], pairs('8.005,47.005 8.0005,47.0005'));
  const holeFirst = [box(8.004, 47.004, 8.006, 47.006), box(8, 47, 8.01, 47.01)];
  await check([holeFirst], pairs('8.002,47.002'), pairs('8.005,47.005'));
});

it('has cells in a ring inside a hole just where zonesAt finds it', () =>
  withZone([[box(0, 0, 5, 5), box(1, 1, 4, 4), box(2.1, 2.1, 2.9, 2.9)]], async (holds, count) => {
    assert.deepEqual([holds([2.5, 2.5]), holds([1.5, 1.5])], [true, false]);
    assert.equal(await count(2), 100 - 36 + 4);
  }));

it('covers what a ring shuts in by crossing itself at a vertex, or behind thousands of teeth', async () => {
  const place = ([x, y]) => [117 + x / 64, 39 + y / 64];
  const [before, rest] = [pairs('8,0 8,8 0,8 0,6 6,6 6,2 3,2'), pairs('3,7 1,7 1,2')];
  const teeth = Array.from({ length: 4000 }, (_, i) => [(8 * (i >> 1)) / 2000 - 20 * (i % 2), -20 * (i % 2)]);
  for (const ring of [
    [[0, 0], ...before, [3, 6], ...rest],
    [...teeth, ...before, ...rest],
  ]) {
    await check([[ring.map(place)]], [place([4, 4])], [place([9, 4])]);
  }
});

it('takes 180 and -180 for one meridian, and 360 and 0', async () => {
  for (const [ring, inside] of [
    ['179,0 180,0 -180,1 179,1', '179.5,0.5'],
    ['179,0 180,0 -180,0 -180,1 180,1 179,1', '179.5,0.5'],
    ['179,0 180,0 -180,0 -179,0 -179,1 -180,1 180,1 179,1', '179.5,0.5 -179.5,0.5 180,0.5 -180,0.5'],
    ['179,0 180,0 180,0.2 -180,0.2 -180,0.4 -179,0.4 -179,1 179,1', '179.5,0.5 -179.5,0.5'],
    ['359,0 360,0 0,0 1,0 1,1 0,1 360,1 359,1', '-0.5,0.5 0.5,0.5'],
  ]) {
    await check([[pairs(ring)]], pairs(inside), pairs('0,50 90,0.5 -90,0.5 0,-50'));
  }
});

it('tells a cap from a band round the world', async () => {
  await check([[pairs('-180,80 -90,81 0,80 90,81 180,80')]], pairs('0,85 180,85 -180,90'), pairs('0,79 90,80.5'));
  await check([[pairs('0,-80 90,-81 180,-80 270,-81 360,-80')]], pairs('0,-85 180,-85'), pairs('0,-79 0,85'));
  // It doubles back across the meridian at which it starts.
  await check([[pairs('0,70 20,70 20,75 -20,75 -20,80 40,80 40,70 160,70 280,70')]], pairs('0,85 0,72'), pairs('0,77'));
  for (const band of [
    box(-180, 10, 180, 20),
    box(0, 10, 360, 20),
    pairs('-180,10 -60,10 60,10 180,10 180,20 -180,20'),
  ]) {
    await check([[band]], pairs('0,15 180,15 -100,15'), pairs('0,25 0,5'));
    await check([[band, box(170, 12, -170, 14)]], pairs('0,13 180,15'), pairs('175,13 180,13 -175,13'));
    await withZone([[band]], async (_, count) => assert.equal(await count(2), 720 * 20));
  }
});

it('refuses a scribble that it cannot finish, rather than cover less', async () => {
  const random = new Random(13);
  const scribble = Array.from({ length: 5000 }, () => [random.real(0, 1), random.real(0, 1)]);
  await assert.rejects(check([[scribble]], []), refusal('too-large', /out of order/));
});
