import assert from 'node:assert/strict';
import { it } from 'node:test';
import { allCodes, clearance, Random } from './random.mjs';
import { assertLeaksNothing, block, onBothBuilds, rectangle, refusal, sample } from './support.mjs';

await onBothBuilds((grid) => {
  it('finds the zones at a point, as a test of each would', async () => {
    const random = new Random(1);
    const airspace = grid.createAirspace();
    const zones = Array.from({ length: 80 }, () => random.zone(random.near(random.place(), 300), 400));
    for (const [i, zone] of zones.entries()) await airspace.add({ ...zone, id: `${i}` });
    let hits = 0;
    for (let i = 0; i < 300; i++) {
      const place = random.near(random.place(), 600);
      const height = random.real(-50, 120);
      const isNear = ({ geometry }) => Math.abs(Math.abs(geometry.coordinates[0][0][0]) - Math.abs(place[0])) < 1;
      const over = [...zones.keys()].filter((k) => isNear(zones[k]) && clearance(zones[k].geometry, place) < 0);
      const within = over.filter((k) => height >= zones[k].lower && height <= zones[k].upper);
      assert.deepEqual(airspace.zonesAt(place), over.map(String));
      assert.deepEqual(airspace.zonesAt([...place, height]), within.map(String));
      hits += within.length;
    }
    assert.ok(hits > 50);
  });

  it('counts the boundary as inside, and heeds filter and time but not visibility', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ ...block, id: 'always' });
    const weekly = [{ days: ['MON'], start: '09:00+08:00', end: '10:00+08:00' }];
    await airspace.add({ ...block, id: 'mondays', active: [{ start: '2027-01-01T00:00Z', weekly }] });
    await airspace.update('always', { visible: false });
    const corner = [117.0025, 39.0025, 120];
    assert.deepEqual(airspace.zonesAt(corner), ['always', 'mondays']);
    assert.deepEqual(airspace.zonesAt([117, 39, 0], { time: '2027-03-01T01:30Z' }), ['always', 'mondays']);
    assert.deepEqual(airspace.zonesAt(corner, { time: '2027-03-02T01:30Z' }), ['always']);
    assert.deepEqual(airspace.zonesAt(corner, { filter: (zone) => zone.visible }), ['mondays']);
    assert.deepEqual(airspace.zonesAt([117, 39, 120.001]), []);
    assert.throws(() => airspace.zonesAt(corner, { time: '2027-03-01T01:30' }), refusal('invalid-time', /ambiguous/));
    assert.throws(() => airspace.zonesAt([39, 117]), refusal('invalid-position', /swapped/));
    assert.throws(() => airspace.zonesAt([117, 39, NaN]), refusal('invalid-height'));
    assert.throws(() => airspace.zonesAt(corner, { level: 0 }), refusal('invalid-level'));
    assert.throws(() => airspace.zonesAt(corner, { filter: 'all' }), refusal('invalid-option', /filter/));
  });

  it('answers above the ceiling, and exactly in a polar cap', async () => {
    const airspace = grid.createAirspace({ ceiling: 1000 });
    await airspace.add({ ...block, id: 'unlimited', upper: Infinity });
    await airspace.add({ ...block, id: 'high', lower: 5000, upper: Infinity });
    await airspace.add({ ...block, id: 'polar', geometry: rectangle(10, 88.5, 20, 89.5) });
    for (const level of [undefined, 7]) {
      assert.deepEqual(airspace.zonesAt([117.001, 39.001, 3000], { level }), ['unlimited']);
      assert.deepEqual(airspace.zonesAt([117.001, 39.001, 90_000], { level }), ['unlimited', 'high']);
    }
    assert.deepEqual(airspace.zonesAt([117.003, 39.001, 90_000], { level: 5 }), ['unlimited']);
    assert.deepEqual(airspace.zonesAt([15, 89, 50]), ['polar']);
    assert.throws(() => airspace.zonesAt([15, 89, 50], { level: 7 }), refusal('polar-cap'));
  });

  it('has a point in a zone by level exactly when its code is among the codes', async () => {
    const random = new Random(2);
    for (let round = 0; round < 12; round++) {
      const airspace = grid.createAirspace();
      const centre = random.place();
      const level = random.among([3, 5, 6, 7]);
      const id = await airspace.add(random.zone(centre, 120));
      const codes = await allCodes(airspace, id, level);
      const set = new Set(codes);
      assert.deepEqual([codes.length, set.size], Array(2).fill(await airspace.count(id, level)));
      for (let i = 0; i < 300; i++) {
        const position = i === 0 ? [...centre, 0] : [...random.near(centre, 200), random.real(-70, 150)];
        assert.equal(airspace.zonesAt(position, { level }).length > 0, set.has(grid.encode(position, level)));
      }
      airspace.destroy();
    }
  });

  it('gives as compact codes just what compacting the plain ones gives', async () => {
    const random = new Random(3);
    const airspace = grid.createAirspace();
    for (const [level, metres] of [
      [1, 1e6],
      [3, 2e5],
      [5, 4000],
      [7, 150],
      [8, 12],
    ]) {
      for (const containment of ['overlap', 'center', 'inside']) {
        const zone = random.zone(random.place(), metres);
        const id = await airspace.add({ ...zone, lower: -0.2 * metres, upper: 0.9 * metres });
        const plain = await allCodes(airspace, id, level, { containment });
        assert.equal(plain.length, await airspace.count(id, level, { containment }));
        const compact = await allCodes(airspace, id, level, { containment, compact: true });
        assert.deepEqual(compact.sort(), grid.compact(plain));
      }
    }
  });

  it('compacts 10^15 cells without making them', async () => {
    const airspace = grid.createAirspace();
    const cell = grid.decode(grid.encode([117.1, 39.1, 0], 4));
    const geometry = rectangle(cell.west, cell.south, cell.east, cell.north - 1e-8);
    const id = await airspace.add({ ...block, geometry, upper: cell.top });
    assert.deepEqual(await allCodes(airspace, id, 10, { compact: true }), [cell.code]);
  });

  it('streams codes in constant memory, and frees it however the stream ends', async () => {
    const airspace = grid.createAirspace();
    await airspace.load(sample);
    const before = grid.allocatedBytes;
    let [count, most] = [0, 0];
    for await (const batch of airspace.codes('D', 8)) {
      most = Math.max(most, grid.allocatedBytes - before);
      if ((count += batch.length) > 1e6) break;
    }
    assert.ok(count > 1e6 && most < 1e6, `${most} bytes for ${count} codes`);

    await assertLeaksNothing(grid, async () => {
      const controller = new AbortController();
      const stream = airspace.codes('A', 10, { signal: controller.signal });
      await stream.next();
      controller.abort();
      await assert.rejects(stream.next(), refusal('aborted'));
      for await (const batch of airspace.codes('D', 8)) if (batch.length > 0) break;
    });
    await assert.rejects(allCodes(airspace, 'Z', 7), refusal('unknown-zone'));

    const orphan = airspace.codes('A', 7);
    await orphan.next();
    airspace.destroy();
    await assert.rejects(orphan.next(), refusal('destroyed'));
  });
});

await onBothBuilds((grid) => {
  it('answers for many points as for each, under any number of zones', async () => {
    const airspace = grid.createAirspace();
    for (let i = 0; i < 40; i++) {
      const active = [{ start: new Date(1000 * i) }];
      await airspace.add({ ...block, geometry: rectangle(117 + i / 5000, 39, 117.01, 39.01), upper: 100 + i, active });
    }
    const points = Array.from({ length: 20_000 }, (_, i) => [116.999 + (i % 131) / 10_000, 39.005, 90 + (i % 59)]);
    for (const [dimensions, options, count] of [
      [3, {}, points.length],
      [2, { time: new Date(20_000), filter: ({ upper }) => upper % 2 }, 500],
      [3, { level: 6 }, 300],
      [3, {}, 0],
    ]) {
      const some = points.slice(0, count).map((point) => point.slice(0, dimensions));
      const { offsets, ids } = await airspace.zonesAtMany(Float64Array.from(some.flat()), dimensions, options);
      assert.equal(offsets.length, count + 1);
      assert.deepEqual(
        some.map((_, n) => ids.slice(offsets[n], offsets[n + 1])),
        some.map((point) => airspace.zonesAt(point, options)),
      );
    }
    assert.equal(airspace.zonesAt([117.009, 39.005, 50]).length, 40);
    const bad = Float64Array.from([...points.flat(), 117, 99, 0]);
    await assert.rejects(airspace.zonesAtMany(bad, 3), refusal('invalid-position', /Position 20000/));
    airspace.destroy();
  });
});
