import assert from 'node:assert/strict';
import { it } from 'node:test';
import { block, onBothBuilds, rectangle } from './support.mjs';

const feature = (properties, geometry = block.geometry) => JSON.stringify({ type: 'Feature', properties, geometry });
const limits = { lower: 0, upper: 120, reference: 'ellipsoid' };
const farNorth = { problem: 'out-of-range', name: 'latitude', value: 117, least: -90, most: 90 };

async function errorOf(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
  assert.fail('It was not refused.');
}

await onBothBuilds((grid) => {
  const airspace = grid.createAirspace();

  it('a refusal from the core has its values, as numbers and text, and its place in a list', async () => {
    assert.deepEqual((await errorOf(() => grid.encode([39, 117], 7))).details, farNorth);
    const many = await errorOf(() => grid.encodeMany(Float64Array.of(117, 39, 39, 117), 7, 2));
    assert.deepEqual(many.details, { index: 1, ...farNorth });
    assert.deepEqual((await errorOf(() => grid.decode('N50京'))).details, { value: 'N50京', column: 4 });
  });

  it('add, load and skipInvalid give the same details', async () => {
    const geometry = rectangle(39, 117, 39.1, 117);
    assert.deepEqual((await errorOf(() => airspace.add({ ...block, geometry }))).details, farNorth);
    const refused = await errorOf(() => airspace.load(feature(limits, geometry)));
    assert.deepEqual([refused.details, refused.features[0].details], [farNorth, farNorth]);
    const { skipped } = await airspace.load(feature(limits, geometry), { skipInvalid: true });
    assert.deepEqual(skipped[0].details, farNorth);
  });

  it('the faults of files name their values and places', async () => {
    for (const [file, details] of [
      [feature({ upper: 500, reference: 'msl' }), { side: 'lower', names: ['upper', 'reference'], height: undefined }],
      [feature({ height: 60 }), { side: 'lower', names: ['height'], height: 60 }],
      [feature({ ...limits, lower: 300 }), { problem: 'reversed', lower: 300, upper: 120 }],
      [feature({ ...limits, upper: 'high' }), { problem: 'bad-value', name: 'upper', value: 'high' }],
      [
        feature({ ...limits, upper: '1,500' }),
        { problem: 'ambiguous', name: 'upper', value: '1,500', readings: [1500, 1.5] },
      ],
      [
        feature({ ...limits, ceiling: 90 }),
        { problem: 'disagreement', name: 'upper', value: 120, other: { name: 'ceiling', value: 90 } },
      ],
      ['{\n "type": ?', { problem: 'broken', format: 'JSON', line: 2, column: 10, value: '?' }],
      ['AC R\nAN One\nAL 0\nAH 90\nDC 2', { problem: 'missing', name: 'V X', line: 5 }],
    ]) {
      assert.deepEqual((await errorOf(() => airspace.load(file))).details, details, file);
    }
  });

  const assertDetails = async (cases) => {
    for (const [call, details] of cases) assert.deepEqual((await errorOf(call)).details, details, String(call));
  };
  const code = grid.encode([117, 39, 50], 5);

  it('codes, GeoSOT and cells', () => {
    const geosot = (bits, level) => ({ codes: BigUint64Array.of(0n, bits), levels: Uint8Array.of(9, level) });
    const cells = (fields) => airspace.addCells({ codes: [code, code], ...fields });
    return assertDetails([
      [() => grid.compact([code, 7]), { index: 1, value: 7 }],
      [() => grid.union([code], ['N50J']), { value: code, otherCode: 'N50J' }],
      [() => grid.uncompact([code], 4), { value: code, level: 5 }],
      [() => grid.toAnnexC('N50J'), { value: 'N50J' }],
      [() => grid.fromGeoSOT('G0013'), { value: 'G0013', level: 4 }],
      [() => grid.toGeoSOT64([code, grid.parent(code, 2)]), { index: 1, value: code.slice(0, 10), level: 2 }],
      [() => grid.fromGeoSOT64(geosot(0n, 40)), { index: 1, value: 40 }],
      [
        () => airspace.addCells({ geosot: geosot(2n ** 60n + 1n, 9) }),
        { index: 1, value: `${2n ** 60n + 1n}`, level: 9 },
      ],
      [() => cells({ codes: [] }), { problem: 'too-few', name: 'codes', count: 0, least: 1 }],
      [() => cells({ codes: new Array(5e6 + 1) }), { what: 'codes', count: 5e6 + 1, limit: 5e6 }],
      [() => cells({ codes: [...Array(5000).fill(code), null] }), { index: 5000, value: null }],
      [() => cells({ codes: [code, 'N50J'] }), { index: 1, problem: 'mixed-dimensions', value: 'N50J' }],
      [() => cells({ values: [1] }), { problem: 'wrong-length', name: 'values', count: 1, expected: 2 }],
      [() => cells({ values: [1, NaN] }), { problem: 'bad-value', name: 'values', index: 1, value: NaN }],
      [() => cells({ aggregate: 'min' }), { problem: 'bad-value', name: 'aggregate', value: 'min' }],
    ]);
  });

  it('models, combined zones, traffic and saved airspaces', async () => {
    const own = grid.createAirspace();
    await own.add({ ...block, id: 'a' });
    await own.addCombined({ id: 'b', include: ['a'] });
    const saved = await (await own.export('geojson')).text();
    const traffic = { positions: Float64Array.of(117, 39, 0, 39, 117, 0), reference: 'ellipsoid' };
    await assertDetails([
      [() => grid.readMesh('{'), { problem: 'broken', format: 'glTF' }],
      [() => grid.readMesh('{"extensionsRequired":["X"]}'), { problem: 'format', format: 'X' }],
      [() => grid.readMesh('{"buffers":[{"uri":"a.bin"}]}'), { problem: 'link', value: 'a.bin' }],
      [() => own.addCombined({ include: 'a' }), { problem: 'bad-value', name: 'include', value: 'a' }],
      [() => own.update('b', { include: ['b'] }), { problem: 'own-member', id: 'b' }],
      [
        () => own.export('geojson', { filter: ({ id }) => id === 'b' }),
        { problem: 'lost-member', id: 'b', member: 'a' },
      ],
      [() => own.monitor(traffic), { index: 1, ...farNorth }],
      [
        () => own.monitor(traffic, { lookAhead: -1 }),
        { problem: 'out-of-range', name: 'lookAhead', value: -1, least: 0, most: 3600 },
      ],
      [
        () => own.monitor({ ...traffic, corridors: ['a'] }),
        { problem: 'wrong-length', name: 'corridors', count: 1, expected: 2 },
      ],

      [() => own.load(saved.replaceAll('"beidouGrid":1', '"beidouGrid":2')), { problem: 'version', value: 2 }],
    ]);
    const { skipped } = await own.load(saved.replace('"prism"', '"cone"'), { skipInvalid: true });
    assert.deepEqual(
      skipped.map(({ details }) => details),
      [
        { problem: 'bad-value', name: 'kind', value: 'cone' },
        { problem: 'lost-member', id: 'b', member: 'a' },
      ],
    );
  });

  it('an unknown option', () =>
    assertDetails([
      [() => grid.neighbors(code, { all: 1 }), { problem: 'unknown-name', name: 'all', names: ['diagonal'] }],
    ]));

  it('a cause is not among the details', async () => {
    const error = await errorOf(() => airspace.load(feature(limits), { signal: AbortSignal.abort('why') }));
    assert.deepEqual([error.cause, error.details], ['why', {}]);
  });

  it("isActive follows a zone's hours", async () => {
    const id = await airspace.add({ ...block, active: [{ weekly: [{ start: '18:00+08:00', end: '06:00+08:00' }] }] });
    const at = (clock) => airspace.isActive(id, `2027-03-01T${clock}+08:00`);
    assert.deepEqual(['05:59', '12:00', '18:00'].map(at), [true, false, true]);
  });
});
