// A reading that is safe for one role is not for the other.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { rectangle, refusal } from './support.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

const geometry = rectangle(116, 38, 118, 40);
const all = { id: 'all', geometry, lower: 0, upper: 9000, reference: 'ellipsoid' };
const feature = (properties) => ({ type: 'Feature', geometry, properties });
const corners = '117,39,50 117.1,39,500 117.1,39.1,500 117,39.1,50 117,39,50';
const refused = refusal('invalid-option', /safe only for a keep-out zone/);

const FILES = {
  'positions with a radius': [
    'coordinates,radius,lower,upper,reference\n"117 39; 117.1 39; 117.1 39.1; 117 39.1",100,0,120,ellipsoid',
  ],
  'a sloping roof': [
    `<kml><Placemark><Polygon><extrude>1</extrude><altitudeMode>absolute</altitudeMode><outerBoundaryIs><LinearRing>
      <coordinates>${corners}</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark></kml>`,
  ],
  'an arc': ['AC R\nAN Arc\nAL GND\nAH 1000 ft\nV X=39:00:00 N 117:00:00 E\nDP 39:00:00 N 117:00:00 E\nDA 2,0,90\n'],
  'a flight level with a margin': [feature({ lower: 'SFC', upper: 'FL100' }), { flightLevelMargin: 300 }],
};

async function loaded(file, options) {
  const airspace = grid.createAirspace({ geoid: 0, ground: { height: 0, reference: 'ellipsoid' } });
  await airspace.add(all);
  await airspace.load(file, { ...options, group: 'file', zone: () => ({ id: 'read' }) });
  return airspace;
}

for (const [name, [file, options]] of Object.entries(FILES)) {
  test(`${name} is held to the role for which it was read`, async () => {
    const airspace = await loaded(file, options);
    await assert.rejects(airspace.update('read', { role: 'keep-in' }), refused);
    await assert.rejects(airspace.add({ ...airspace.get('read'), id: 'copy', role: 'keep-in' }), refused);
    await assert.rejects(airspace.addCombined({ include: ['all'], exclude: ['read'] }), refused);
    await airspace.addCombined({ id: 'inner', include: ['read'] });
    await assert.rejects(airspace.addCombined({ include: ['all'], exclude: ['inner'] }), refused);

    await airspace.update('all', { role: 'keep-in' });
    await assert.rejects(airspace.addCombined({ include: ['all'], within: ['read'] }), refused);
    await airspace.addCombined({ include: ['all'], exclude: ['read'] });

    const restored = grid.createAirspace({ geoid: 0, ground: { height: 0, reference: 'ellipsoid' } });
    await restored.load(await airspace.export('geojson'));
    assert.equal(restored.get('read').readAs, 'keep-out');
    await restored.update('read', { readAs: undefined, role: 'keep-in' });
  });
}

test('a zone that reads one way serves in both roles, until it is reloaded with a doubt', async () => {
  const [file, options] = FILES['a flight level with a margin'];
  const airspace = await loaded(file);
  await airspace.addCombined({ id: 'rest', include: ['all'], exclude: ['read'] });
  const holds = (height) => airspace.zonesAt([117, 39, height]).includes('rest');
  assert.deepEqual([holds(3000), holds(3200)], [false, true]);
  await airspace.load(file, { ...options, group: 'file', zone: () => ({ id: 'read' }) });
  assert.deepEqual([holds(3000), holds(3200)], [true, true]);
});

/** A zone up to FL100 with a margin: to 3,348 m as a keep-out zone, and to 2,748 m as a keep-in one. */
const loadWithMargin = (airspace, role) =>
  airspace.load(feature({ lower: 'SFC', upper: 'FL100' }), {
    flightLevelMargin: 300,
    group: 'file',
    zone: () => ({ id: 'read', role }),
  });

const holdsAt = (airspace, id) => [1000, 3000, 3500].map((height) => airspace.zonesAt([117, 39, height]).includes(id));

test('a member that is reloaded too small to forbid leaves no free sky, also once it is saved', async () => {
  const airspace = await loaded(feature({ lower: 'SFC', upper: 'FL100' }));
  await airspace.update('all', { role: 'keep-in' });
  await airspace.addCombined({ id: 'free', include: ['all'], exclude: ['read'] });
  await airspace.add({ ...all, id: 'closed' });
  await airspace.addCombined({ id: 'cut', include: ['closed'], within: ['read'] });
  assert.deepEqual(holdsAt(airspace, 'free'), [false, false, true]);

  await loadWithMargin(airspace, 'keep-in');
  const restored = grid.createAirspace({ geoid: 0, ground: { height: 0, reference: 'ellipsoid' } });
  await restored.load(await airspace.export('geojson'));
  for (const each of [airspace, restored]) {
    assert.deepEqual(holdsAt(each, 'free'), [false, false, false]);
    assert.deepEqual(holdsAt(each, 'cut'), [true, true, true]);
    assert.equal(await each.count('free', 3), 0);
    await loadWithMargin(each, 'keep-out');
    assert.deepEqual(holdsAt(each, 'free'), [false, false, true]);
    assert.deepEqual(holdsAt(each, 'cut'), [true, true, false]);
  }
});

test('a member is trusted only while the role of its combination suits its reading', async () => {
  const airspace = await loaded(feature({ lower: 'SFC', upper: 'FL100' }));
  await loadWithMargin(airspace, 'keep-in');
  await airspace.addCombined({ id: 'rest', include: ['all'], exclude: ['read'] });
  assert.deepEqual(holdsAt(airspace, 'rest'), [false, true, true]);
  await airspace.update('all', { role: 'keep-in' });
  assert.deepEqual(holdsAt(airspace, 'rest'), [false, false, false]);
  await airspace.update('all', { role: 'keep-out' });
  assert.deepEqual(holdsAt(airspace, 'rest'), [false, true, true]);
});
