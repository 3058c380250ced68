import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { it } from 'node:test';
import { block, onBothBuilds, readCsv, rectangle, refusal, sample, toEarthFixed } from './support.mjs';

const digests = new Set();

await onBothBuilds((grid) => {
  it('counts the six zones exactly, at each level and in each mode', async () => {
    const airspace = grid.createAirspace();
    assert.deepEqual(await airspace.load(sample), { added: [...'ABCDEF'], skipped: [] });
    const rows = readCsv('tianjin-six-counts.csv');
    assert.equal(rows.length, 30);
    for (const row of rows) {
      for (const containment of ['overlap', 'center', 'inside']) {
        assert.equal(await airspace.count(row.zone, Number(row.level), { containment }), Number(row[containment]));
      }
    }
  });

  it('streams every cell, and the same bytes in both builds', async () => {
    const airspace = grid.createAirspace();
    await airspace.load(sample);
    const hash = createHash('sha256');
    let count = 0;
    for await (const tile of airspace.instances('D', 7, { containment: 'center' })) {
      assert.deepEqual(tile.zones, [{ id: 'D', count: tile.count }]);
      assert.equal(tile.matrices.length, 16 * tile.count);
      hash.update(tile.matrices).update(tile.colors).update(String(tile.origin));
      count += tile.count;
    }
    assert.equal(count, 524_000);
    assert.equal(digests.add(hash.digest('hex')).size, 1);
  });

  it("puts a box's corners on its cell's", async () => {
    for (const [level, tolerance] of [
      [7, 0.001],
      [5, 0.01],
    ]) {
      const airspace = grid.createAirspace();
      const cell = grid.decode(grid.encode([-58.4, -34.6, 3000], level));
      const geometry = rectangle(cell.west, cell.south, cell.east, cell.north);
      const zone = { geometry, lower: cell.bottom, upper: cell.top, reference: 'ellipsoid', color: '#ff000080' };
      let boxes = 0;
      for await (const { matrices: m, colors, origin, count } of airspace.instances(await airspace.add(zone), level)) {
        boxes += count;
        assert.deepEqual([...colors], [1, 0, 0, 0.5]);
        for (let corner = 0; corner < 8; corner++) {
          const [x, y, z] = [1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5));
          const place = [
            x > 0 ? cell.east : cell.west,
            y > 0 ? cell.north : cell.south,
            z > 0 ? cell.top : cell.bottom,
          ];
          const miss = toEarthFixed(place).map(
            (v, i) => origin[i] + m[12 + i] + x * m[i] + y * m[4 + i] + z * m[8 + i] - v,
          );
          assert.ok(Math.hypot(...miss) < tolerance);
        }
      }
      assert.equal(boxes, 1);
    }
  });

  it('adds, changes and removes zones', async () => {
    const airspace = grid.createAirspace({ ground: { height: 100, reference: 'ellipsoid' } });
    const id = await airspace.add({ ...block, name: 'Block', reference: 'ground' });
    const bounds = { west: 117, south: 39, east: 117.0025, north: 39.0025, bottom: 100, top: 220 };
    assert.deepEqual(airspace.get(id).bounds, bounds);
    await Promise.all([airspace.update(id, { upper: 20 }), airspace.update(id, { visible: false, color: 'teal' })]);
    await airspace.update(id, { name: 'Low block' });
    const { name, color, visible, upper } = airspace.get(id);
    assert.deepEqual([name, color, visible, upper], ['Low block', 'teal', false, 20]);
    assert.equal(await airspace.count(id, 7), 36 * 36 * 3);
    airspace.remove(id);
    assert.deepEqual(airspace.zones, []);
    await assert.rejects(airspace.count(id, 7), refusal('unknown-zone'));
  });

  it('reads geometry as people draw it', async () => {
    const airspace = grid.createAirspace();
    const count = async (geometry) => airspace.count(await airspace.add({ ...block, geometry }), 4);
    const [ring] = rectangle(179.5, -0.5, -179.5, 0.5).coordinates;
    const polygon = (...rings) => ({ type: 'Polygon', coordinates: rings });
    assert.equal(await count(polygon(ring)), 3600);
    assert.deepEqual([airspace.zones[0].bounds.west, airspace.zones[0].bounds.east], [179.5, -179.5]);
    assert.equal(await count(polygon([...ring, ring[0], ring[0]].reverse())), 3600);
    assert.equal(await count(polygon(ring.map(([lon, lat]) => [`${(lon + 360) % 360}`, lat, 77]))), 3600);
    const halves = [rectangle(179.5, -0.5, 180, 0.5), rectangle(-180, -0.5, -179.5, 0.5), polygon(ring)];
    assert.equal(await count({ type: 'MultiPolygon', coordinates: halves.map((half) => half.coordinates) }), 3600);
    assert.equal(await count(polygon(ring, rectangle(-179.9, 0, 179.9, 0.1).coordinates[0])), 3600 - 72);
  });

  it('refuses bad zones by name, and keeps what it has', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ ...block, id: 'kept' });
    const cases = [
      [{ id: 'kept' }, 'duplicate-id', /kept/],
      [{ lower: 120 }, 'invalid-limit', /120.*120/],
      [{ upper: NaN }, 'invalid-limit', /NaN/],
      [{ upper: 1e12 }, 'invalid-height', /1000000000000/],
      [{ upper: undefined }, 'missing-limit', /upper/],
      [{ reference: undefined }, 'missing-reference', /'ground', 'msl'/],
      [{ reference: 'AGL' }, 'invalid-limit', /AGL/],
      [{ reference: 'ground' }, 'missing-ground', /createAirspace/],
      [{ geometry: rectangle(39, 117, 39.1, 117.1) }, 'invalid-position', /117.*swapped/],
      [{ geometry: rectangle(NaN, 0, 1, 1) }, 'invalid-position', /NaN/],
      [{ geometry: rectangle(null, 0, 1, 1) }, 'invalid-geometry', /null/],
      [{ geometry: rectangle(0, 0, 0, 1) }, 'invalid-geometry', /no area/],
      [{ geometry: { type: 'Polygon', coordinates: [] } }, 'invalid-geometry', /no rings/],
      [
        {
          geometry: {
            type: 'LineString',
            coordinates: [
              [1, 1],
              [2, 2],
            ],
          },
        },
        'invalid-geometry',
        /LineString needs a radius/,
      ],
      [{ geometry: { type: 'Point', coordinates: [0, 0] }, radius: -5 }, 'invalid-geometry', /-5/],
      [{ color: 'reddish' }, 'invalid-color', /reddish/],
      [{ active: [{ start: '2027-01-01T08:00' }] }, 'invalid-time', /ambiguous/],
      [{ active: [{ end: '2027-02-30T08:00Z' }] }, 'invalid-time', /02-30/],
    ];
    for (const [change, code, message] of cases) {
      await assert.rejects(airspace.add({ ...block, ...change }), refusal(code, message));
      if (!change.id) await assert.rejects(airspace.update('kept', change), refusal(code, message));
    }
    await assert.rejects(airspace.add(null), refusal('invalid-option'));
    await assert.rejects(airspace.count('kept', 0), refusal('invalid-level', /0/));
    await assert.rejects(airspace.count('kept', 7, { containment: 'all' }), refusal('invalid-option', /all/));
    assert.equal(airspace.zones.length, 1);
    assert.equal(await airspace.count('kept', 7), 36 * 36 * 16);
  });

  it('gives up counting and streaming when told to', async () => {
    const airspace = grid.createAirspace();
    const id = await airspace.add({ ...block, geometry: rectangle(100, 10, 100.0001, 60), upper: 1 });
    await assert.rejects(airspace.count(id, 10, { signal: AbortSignal.timeout(20) }), refusal('aborted'));
    const controller = new AbortController();
    await assert.rejects(async () => {
      for await (const tile of airspace.instances(id, 10, controller)) if (tile.count > 0) controller.abort();
    }, refusal('aborted'));
  });
});
