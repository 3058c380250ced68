import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { block, refusal, sample } from './support.mjs';

const grid = await loadGrid({ threading: 'worker' });
after(() => grid.destroy());

const route = {
  positions: [117, 117.01].map((lon) => [lon, 39, 50]),
  reference: 'ellipsoid',
  horizontalMargin: 10,
  verticalMargin: 10,
};

test('a field that is not known is refused by name, in a zone, its limits, its times and a route', async () => {
  const airspace = grid.createAirspace();
  const hours = { start: '08:00Z', end: '09:00Z' };
  for (const [name, fields] of [
    ['uper', { uper: 500 }],
    ['unit', { unit: 'ft' }],
    ['type', { type: 'keep-in' }],
    ['unit', { upper: { height: 400, reference: 'ellipsoid', unit: 'ft' } }],
    ['until', { active: [{ until: '2027-03-01T09:00Z' }] }],
    ['day', { active: [{ weekly: [{ ...hours, day: 'MON' }] }] }],
  ]) {
    await assert.rejects(
      airspace.add({ ...block, ...fields }),
      refusal('invalid-option', new RegExp(`have "${name}"`)),
    );
  }
  for (const call of ['checkRoute', 'addRoute'])
    await assert.rejects(airspace[call]({ ...route, margin: 50 }), refusal('invalid-option', /have "margin"/));
  await assert.rejects(airspace.addRoute({ ...route, role: 'keep-in' }), refusal('invalid-option', /always keep-out/));
  assert.deepEqual(airspace.zones, []);
  const id = await airspace.addRoute(route);
  await assert.rejects(airspace.update(id, { route: { margin: 50 } }), refusal('invalid-option', /have "margin"/));
});

test('a Zone, a copy of one and a GeoJSON feature can be added', async () => {
  const [first, second] = [0, 1].map(() => grid.createAirspace({ ground: { height: 0, reference: 'ellipsoid' } }));
  await first.load(sample, { group: 'six' });
  for (const zone of first.zones) await second.add(zone);
  await second.add({ ...first.get('A'), id: 'copy', upper: { height: 300, reference: 'ground' } });
  await second.add({ type: 'Feature', bbox: [117, 39, 118, 40], properties: {}, ...block });
  const copy = await second.addRoute(first.get(await first.addRoute({ ...route, id: 'flight' })));
  assert.deepEqual(second.get(copy).route.positions, route.positions);
  assert.equal(second.zones.length, 9);
});
