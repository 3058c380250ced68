// What makes large loads quick and small must not show in their results.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Random } from './random.mjs';
import { onBothBuilds, rectangle, refusal } from './support.mjs';

const LIMITS = { lower: 0, upper: 120, reference: 'ellipsoid' };
const featureOf = (geometry, properties = LIMITS) => ({ type: 'Feature', properties, geometry });
const fileOf = (features) => Buffer.from(JSON.stringify({ type: 'FeatureCollection', features }));
const below = (random, count) => Math.floor(random.real(0, count));

/** Its rings have their corners on a coarse grid, so they often touch, cross or hold one another. */
function polygonsOnGrid(random) {
  const ring = (reach) => {
    const [x, y] = [below(random, 9 - reach), below(random, 9 - reach)];
    const corner = () => [x + below(random, reach + 1), y + below(random, reach + 1)];
    const corners = below(random, 2)
      ? [corner(), corner(), corner()]
      : rectangle(x, y, x + reach, y + reach).coordinates[0].slice(1);
    return below(random, 2) ? corners : corners.reverse();
  };
  const polygon = () => [
    ring(2 + below(random, 7)),
    ...Array.from({ length: below(random, 3) }, () => ring(1 + below(random, 2))),
  ];
  return Array.from({ length: 1 + below(random, 2) }, polygon);
}

function wavyRing(lon, lat, radius, corners, decimals) {
  return Array.from({ length: corners }, (_, i) => {
    const [angle, reach] = [(2 * Math.PI * i) / corners, radius * (1 + 0.1 * Math.sin(i / 50))];
    return [lon + reach * Math.cos(angle), lat + reach * Math.sin(angle)].map((each) => Number(each.toFixed(decimals)));
  });
}

await onBothBuilds((grid) => {
  it('gives a polygon that is taken as valid the area that the sweep gives it', async () => {
    const random = new Random(3);
    // With a bow tie far away, no shape is valid.
    const bowTie = [[[20, 0], [21, 1], [21, 0], [20, 1]]]; // prettier-ignore
    const shapes = Array.from({ length: 1500 }, () => polygonsOnGrid(random));
    const points = Float64Array.from({ length: 2 * 400 }, () => random.real(0, 8));
    for (const role of ['keep-out', 'keep-in']) {
      const answers = [];
      for (const extra of [[], [bowTie]]) {
        const airspace = grid.createAirspace();
        const features = shapes.map((parts) => featureOf({ type: 'MultiPolygon', coordinates: [...parts, ...extra] }));
        await airspace.load(fileOf(features), { skipInvalid: true, zone: () => ({ role }) });
        answers.push(await airspace.zonesAtMany(points, 2));
        airspace.destroy();
      }
      assert.ok(answers[0].ids.length > 50_000);
      assert.deepEqual(answers[0], answers[1]);
    }
  });

  it('gives back each number as the file has it', async () => {
    const numbers = ['0', '-0', '-0.0', '1e-5', '1.5E+1', '0.1', '12.345678901234', '12.3456789012345678', '-7.000001'];
    const rings = numbers.flatMap((number) => [
      `[[${number},0],[80,${number}],[40,60]]`,
      `[ [ 0,0,${number} ],\n[80,0,1e300],[40,60] ]`,
    ]);
    const features = rings.map(
      (ring) => `{"type":"Feature","properties":{},"geometry":{"coordinates":[${ring}],"type":"Polygon"}}`,
    );
    const airspace = grid.createAirspace();
    await airspace.load(`{"features":[${features}]}`, { zone: () => LIMITS });
    const found = airspace.zones.map(({ geometry }) => geometry.coordinates[0]);
    assert.deepEqual(found, JSON.parse(`[${rings}]`));
    for (const broken of ['01', '1.', '.5', '+1', '-', '1e', '0x1']) {
      const text = `{"features":[${features[0].replace('40', broken)}]}`;
      await assert.rejects(airspace.load(text), refusal('invalid-file', /not valid JSON/));
    }
    airspace.destroy();
  });

  it('reads coordinates that are longer than a piece, wherever they stand', async () => {
    const polygon = { type: 'Polygon', coordinates: [wavyRing(10, 50, 2, 110_000, 7), wavyRing(10, 50, 1, 2000, 15)] };
    const other = {
      type: 'MultiPolygon',
      coordinates: [[wavyRing(20, 50, 2, 30_000, 6)], [wavyRing(30, 50, 1, 9, 6)]],
    };
    const quoted = { type: 'Polygon', coordinates: [[...other.coordinates[0][0], ['22', '49.9999']]] };
    const square = rectangle(0, 0, 1, 1);
    const both = { type: 'GeometryCollection', geometries: [other, square, polygon] };
    const airspace = grid.createAirspace();
    await airspace.load(fileOf([square, polygon, both, quoted, square].map((geometry) => featureOf(geometry))));
    await airspace.load(JSON.stringify(featureOf(other)));
    quoted.coordinates[0].push(quoted.coordinates[0].pop().map(Number));
    const expected = [square, polygon, other, square, polygon, quoted, square, other];
    const found = airspace.zones.map(({ geometry }) =>
      JSON.stringify(geometry.coordinates, (_, each) => (typeof each === 'string' ? Number(each) : each)),
    );
    assert.ok(expected.every(({ coordinates }, i) => JSON.stringify(coordinates) === found[i]));
    const counts = [10, 11.5, 20, 30].map((lon) => airspace.zonesAt([lon, 50]).length);
    assert.deepEqual(counts, [0, 2, 3, 2]);

    const text = fileOf([featureOf(polygon)]).toString();
    await assert.rejects(airspace.load(text.slice(0, -100)), refusal('invalid-file', /ends too early/));
    await assert.rejects(airspace.load(`${text.slice(0, -2)}\n?]}`), refusal('invalid-file', /line 2, column 1:/));
    airspace.destroy();
  });

  it('gives back the properties of each zone in their own order, however many kinds there are', async () => {
    const random = new Random(5);
    const names = ['b', 'a', '__proto__', '7', 'c'];
    const values = [1, 0.5, 'text', null, { nested: [1] }];
    const any = () => names.filter(() => below(random, 2)).map((name) => [name, values[below(random, values.length)]]);
    const all = Array.from({ length: 300 }, () => Object.fromEntries(below(random, 4) ? any() : any().reverse()));
    const own = { mine: true };
    const airspace = grid.createAirspace();
    const file = fileOf(all.map((properties) => featureOf(rectangle(0, 0, 1, 1), properties)));
    await airspace.load(file, { zone: (_, index) => (index === 1 ? { ...LIMITS, properties: own } : LIMITS) });
    const found = airspace.zones.map(({ properties }) => properties);
    assert.equal(found[1], own);
    assert.equal(JSON.stringify(found), JSON.stringify(all.with(1, own)));
    airspace.destroy();
  });

  it('replaces a large group while its zones are being changed, added and removed', async () => {
    const airspace = grid.createAirspace();
    const zone = { ...LIMITS, geometry: rectangle(5, 5, 6, 6) };
    const cityOf = (count) =>
      fileOf(Array.from({ length: count }, (_, i) => featureOf(rectangle(0, 0, 1, 1 + i / 1e4))));
    await airspace.load(cityOf(9000), { group: 'g' });
    const loading = airspace.load(cityOf(6000), { group: 'g' });
    const isReplaced = () => !airspace.get('g-8999');
    let [hidden, others] = [0, 0];
    for (; hidden < 1000 && !isReplaced(); await new Promise(setImmediate)) {
      const id = `g-${hidden}`;
      await airspace.update(`g-${3000 + hidden++}`, { visible: false });
      if (!isReplaced()) airspace.remove(id);
      // The load may take the id first.
      await airspace.add({ ...zone, id }).then(
        () => others++,
        (error) => assert.equal(error.code, 'duplicate-id'),
      );
    }
    while (!isReplaced()) await new Promise(setImmediate);
    await airspace.add({ ...zone, id: 'g-8999' });
    const { added } = await loading;
    assert.deepEqual(airspace.zonesAt([5.5, 5.5]).slice(others), ['g-8999']);
    assert.deepEqual(airspace.zonesAt([0.5, 0.5]).sort(), added.toSorted());
    assert.equal(airspace.zones.length, 6000 + others + 1);
    assert.equal(airspace.zones.filter(({ visible }) => !visible).length, hidden);
    airspace.destroy();
  });

  it('treats the ids that it makes up like any others', async () => {
    const airspace = grid.createAirspace();
    const zone = { ...LIMITS, geometry: rectangle(0, 0, 1, 1) };
    const flat = { type: 'Polygon', coordinates: [[[0, 0], [1, 1], [2, 2]]] }; // prettier-ignore
    const file = fileOf([zone.geometry, zone.geometry, flat, zone.geometry].map((geometry) => featureOf(geometry)));
    await airspace.add({ ...zone, id: 'zone-1' });
    assert.deepEqual((await airspace.load(file, { skipInvalid: true })).added, ['zone-0', 'zone-1-2', 'zone-3']);
    await assert.rejects(airspace.add({ ...zone, id: 'zone-3' }), refusal('duplicate-id'));
    for (const id of ['zone-2', 'zone-03', 'zone-3.0', 'zone-', 'zone-4']) assert.equal(airspace.get(id), undefined);
    assert.deepEqual([await airspace.add(zone), await airspace.add(zone)], ['zone-2', 'zone-4']);
    airspace.remove('zone-0');
    await airspace.add({ ...zone, id: 'zone-0' });
    assert.deepEqual(airspace.zonesAt([0.5, 0.5]), ['zone-1', 'zone-1-2', 'zone-3', 'zone-2', 'zone-4', 'zone-0']);
    airspace.destroy();
  });

  it('answers for many points as for each, across loads, removals and 180°', async () => {
    const random = new Random(4);
    const airspace = grid.createAirspace();
    const wrapped = (lon) => (lon > 180 ? lon - 360 : lon);
    const place = () => [wrapped(random.real(179.9, 180.1)), random.real(0, 0.1)];
    for (const count of [2000, 300, 20]) {
      const features = Array.from({ length: count }, place).map(([lon, lat]) =>
        featureOf(rectangle(lon, lat, wrapped(lon + 0.004), lat + 0.004)),
      );
      const { added } = await airspace.load(fileOf(features));
      for (let i = 0; i < count; i += 7) airspace.remove(added[i]);
    }
    await airspace.add({ ...LIMITS, geometry: rectangle(-180, 0.05, 180, 0.06) });
    const points = [...Array.from({ length: 3000 }, place), [180, 0.055], [-180, 0.055]];
    const { offsets, ids } = await airspace.zonesAtMany(Float64Array.from(points.flat()), 2);
    assert.ok(ids.length > 3000);
    assert.deepEqual(
      points.map((_, i) => ids.slice(offsets[i], offsets[i + 1])),
      points.map((point) => airspace.zonesAt(point)),
    );
    airspace.destroy();
  });
});
