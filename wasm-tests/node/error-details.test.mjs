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
