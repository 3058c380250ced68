import assert from 'node:assert/strict';
import { it } from 'node:test';
import { allCodes, Random } from './random.mjs';
import { cameraAt, onBothBuilds, refusal, settle, toEarthFixed } from './support.mjs';

const GREYS = { ramp: ['black', 'white'], domain: [0, 8] };

function rayDownAt([lon, lat]) {
  const origin = toEarthFixed([lon, lat, 3000]);
  return { origin, direction: toEarthFixed([lon, lat, 0]).map((value, i) => value - origin[i]) };
}

const redsOf = (tiles) => tiles.flatMap((tile) => [...tile.colors.filter((_, i) => i % 4 === 0)]);

await onBothBuilds((grid) => {
  const [first, second] = [
    [117.1001, 39.1001, 120],
    [117.1009, 39.1009, 120],
  ];
  const nested = [grid.encode(first, 5), grid.encode(first, 7), grid.encode(second, 7)];

  it('fills just the space of its codes, wherever they lie', async () => {
    const random = new Random(8);
    for (let round = 0; round < 10; round++) {
      const airspace = grid.createAirspace();
      const centres = [random.place(), random.place()];
      const anywhere = () => [...random.near(random.among(centres), 150), random.real(-80, 80)];
      const codes = Array.from({ length: 60 }, (_, i) => grid.encode(anywhere(), i < 2 ? 5 : random.among([6, 7, 7])));
      const id = await airspace.addCells({ codes });
      assert.deepEqual((await allCodes(airspace, id, 7)).sort(), grid.uncompact(codes, 7));
      assert.deepEqual((await allCodes(airspace, id, 9, { compact: true })).sort(), grid.compact(codes));
      const parents = new Set(codes.map((code) => grid.parent(code, 4)));
      assert.deepEqual(new Set(await allCodes(airspace, id, 4)), parents);
      for (let i = 0; i < 200; i++) {
        const position = anywhere();
        const isIn = codes.some((code) => grid.encode(position, 7).startsWith(code));
        assert.equal(airspace.zonesAt(position).length > 0, isIn);
      }
      airspace.destroy();
    }
  });

  it('draws boxes, the finest winning, and recolours them without new tiles', async () => {
    const airspace = grid.createAirspace();
    const id = await airspace.addCells({ codes: nested, values: [2, 1, 8], ...GREYS });
    const view = airspace.createView();
    const near = cameraAt([117.1005, 39.1005, 400]);
    const { tiles } = await settle(view, near);
    assert.deepEqual(view.stats.activeCellsByLevel, { 6: 6, 7: 1024 });
    assert.deepEqual(new Set(redsOf(tiles)), new Set([0.25, 0.125, 1]));
    const valueAt = (position) => view.pick(rayDownAt(position)).value;
    assert.deepEqual([first, second, [117.1001, 39.1009]].map(valueAt), [1, 8, 2]);

    const { generatedTiles } = view.stats;
    await airspace.update(id, { values: new Float32Array([4, 6, 0]) });
    assert.deepEqual(new Set(redsOf((await settle(view, near)).tiles)), new Set([0.5, 0.75, 0]));
    assert.equal(view.stats.generatedTiles, generatedTiles);

    // From afar one box stands for them all.
    assert.deepEqual(redsOf((await settle(view, cameraAt([117.1005, 39.1005, 1e6]))).tiles), [0.75]);
    assert.equal(valueAt(second), 6);
    await airspace.update(id, { colors: ['black', 'red', 'black'] });
    assert.deepEqual(redsOf((await settle(view, near)).tiles).filter(Boolean), [1]);
  });

  it('shows the sum or the mean from afar, and all that it was made of', async () => {
    const airspace = grid.createAirspace();
    const id = await airspace.addCells({ codes: nested, values: [2, 1, 3], aggregate: 'sum', ...GREYS });
    const view = airspace.createView();
    const shown = async () => [
      ...redsOf((await settle(view, cameraAt([117.1005, 39.1005, 1e6]))).tiles),
      view.pick(rayDownAt(second)).value,
    ];
    assert.deepEqual(await shown(), [0.75, 6]);
    await airspace.update(id, { domain: undefined });
    assert.deepEqual(await shown(), [1, 6]);
    await airspace.update(id, { aggregate: 'mean' });
    assert.deepEqual(await shown(), [0.5, 2]);
    const { codes, values, ramp, aggregate } = airspace.get(id);
    assert.deepEqual([codes, [...values], ramp, aggregate], [nested, [2, 1, 3], GREYS.ramp, 'mean']);
    await assert.rejects(airspace.update(id, { aggregate: 'min' }), refusal('invalid-option', /aggregate/));
  });

  it('takes GeoSOT cells of any levels, each with one value', async () => {
    const airspace = grid.createAirspace();
    // Those of ½″, 1″ and 16″ round the first position, none of which is one of ours.
    const { codes, heights } = grid.toGeoSOT64([grid.encode(first, 7)]);
    const at = (level) => [
      (codes[0] >> BigInt(64 - 2 * level)) << BigInt(64 - 2 * level),
      (heights[0] >>> (32 - level)) << (32 - level),
    ];
    const levels = Uint8Array.of(22, 21, 17);
    const geosot = {
      codes: BigUint64Array.from(levels, (level) => at(level)[0]),
      heights: Uint32Array.from(levels, (level) => at(level)[1]),
      levels,
    };
    const id = await airspace.addCells({ geosot, values: [1, 2, 4], aggregate: 'sum', ...GREYS });
    assert.deepEqual((await allCodes(airspace, id, 7, { compact: true })).sort(), grid.fromGeoSOT64(geosot));
    assert.deepEqual(airspace.get(id).geosot, geosot);
    const counts = {};
    for await (const tile of airspace.instances(id, 7))
      for (const red of redsOf([tile])) counts[red] = (counts[red] ?? 0) + 1;
    assert.deepEqual(counts, { 0.125: 8, 0.25: 56, 0.5: 64 ** 3 - 64 });
    await assert.rejects(
      airspace.update(id, { geosot: { ...geosot, levels: Uint8Array.of(22, 8, 17) } }),
      refusal('invalid-level', /cell 1/),
    );
    await airspace.update(id, { codes: nested });
    assert.equal(airspace.get(id).geosot, undefined);
  });

  it('streams instances in the colours of their cells', async () => {
    const airspace = grid.createAirspace();
    const id = await airspace.addCells({ codes: nested, values: [2, 1, 8], ...GREYS });
    for (const [level, expected] of [
      [7, { 0.25: 4094, 0.125: 1, 1: 1 }],
      [6, { 0.25: 7, 1: 1 }],
    ]) {
      const counts = {};
      for await (const tile of airspace.instances(id, level)) {
        for (const red of redsOf([tile])) counts[red] = (counts[red] ?? 0) + 1;
      }
      assert.deepEqual(counts, expected);
    }
  });

  it('gives 2D codes their limits, which may follow the ground', async () => {
    const height = (lonLat) => lonLat.filter((_, i) => i % 2).map((lat) => (lat - 39.1) * 1e4);
    const airspace = grid.createAirspace({ ground: { height, reference: 'ellipsoid' } });
    const codes = [
      [117.1001, 39.1001],
      [117.1001, 39.1201],
    ].map((position) => grid.encode(position, 5));
    const id = await airspace.addCells({ codes, values: [3, 5], lower: 0, upper: 120, reference: 'ellipsoid' });
    assert.equal(await airspace.count(id, 7), 2 * 16 ** 3);
    await airspace.update(id, { reference: 'ground' });
    assert.deepEqual(
      [100, 300].map((metres) => airspace.zonesAt([117.1001, 39.1201, metres])),
      [[], [id]],
    );
    for (const level of [undefined, 7]) {
      const route = {
        positions: [
          [117.1005, 39.09, 300],
          [117.1005, 39.13, 300],
        ],
        reference: 'ellipsoid',
      };
      const conflicts = await airspace.checkRoute(route, { level });
      assert.deepEqual(
        conflicts.map(({ kind, entry }) => `${kind} ${entry.position[1].toFixed(kind === 'enters' ? 6 : 3)}`),
        ['enters 39.120000', 'ground 39.130'],
      );
    }
    const view = airspace.createView();
    await settle(view, cameraAt([117.1005, 39.1205, 700]));
    const { value, top } = view.pick(rayDownAt([117.1005, 39.1205]));
    assert.ok(value === 5 && top > 325 && top < 340, `${value} at ${top}`);
  });

  it('takes a million codes, and gives their memory back', async () => {
    const airspace = grid.createAirspace();
    const before = grid.allocatedBytes;
    const parents = grid.children(grid.encode(first, 4)).slice(0, 245);
    const codes = grid.uncompact(parents, 7);
    const id = await airspace.addCells({ codes, values: codes.map((_, i) => i % 97) });
    assert.equal(await airspace.count(id, 7), 1_003_520);
    assert.ok(grid.allocatedBytes - before < 32e6);
    airspace.remove(id);
    assert.ok(grid.allocatedBytes - before < 1e4);
  });

  it('refuses bad input, and leaves the zone as it was', async () => {
    const airspace = grid.createAirspace();
    const flat = grid.encode([117, 39], 5);
    for (const [input, code, message] of [
      [{ codes: [] }, 'invalid-code'],
      [{ codes: [...nested, 'N5'] }, 'invalid-code', /Code 3: "N5"/],
      [{ codes: [...nested, flat] }, 'invalid-code', /cannot be mixed/],
      [{ codes: [flat] }, 'missing-limit'],
      [{ codes: nested, values: [1, 2] }, 'invalid-option', /each of the 3 codes/],
      [{ codes: nested, values: [1, NaN, 2] }, 'invalid-option', /Value 1 is NaN/],
      [{ codes: nested, colors: ['red', 'reed', 'red'] }, 'invalid-color', /reed/],
      [{ codes: nested, values: [1, 2, 3], ramp: [] }, 'invalid-option', /ramp/],
    ]) {
      await assert.rejects(airspace.addCells(input), refusal(code, message));
    }
    const id = await airspace.addCells({ codes: nested, values: [1, 2, 3] });
    await assert.rejects(airspace.update(id, { codes: nested.slice(1) }), refusal('invalid-option', /values/));
    assert.equal(await airspace.count(id, 7), 4096);
    await airspace.update(id, { codes: nested.slice(1), values: [1, 1] });
    assert.equal(await airspace.count(id, 7), 2);
  });
});
