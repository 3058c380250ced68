// Whatever is approximate or unknown about a member must not make free sky of its combination.

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { earth, moved, Random } from './random.mjs';
import { HILLY, hillsAt } from './scenery.mjs';
import { block, onBothBuilds, rectangle } from './support.mjs';

const ROLES = ['keep-out', 'keep-in'];
const centre = [117.00125, 39.00125];
const limits = { lower: -50, upper: 200, reference: 'ellipsoid' };
const circle = { ...limits, geometry: { type: 'Point', coordinates: centre }, radius: 60 };
const only = (id) => ({ filter: (zone) => zone.id === id });
const hover = (position, more) => ({ positions: [position, position], reference: 'ellipsoid', ...more });

/** What `zonesAt`, `checkRoute` and `monitor` say of whether one may be at a position. */
async function verdictsAt(airspace, id, position, time) {
  const options = { ...only(id), time };
  const traffic = { positions: Float64Array.from(position), reference: 'ellipsoid' };
  const { secondsToConflict } = await airspace.monitor(traffic, { ...options, lookAhead: 1 });
  const conflicts = await airspace.checkRoute(hover(position, { times: time && [time, time] }), only(id));
  return [
    airspace.zonesAt(position, options).includes(id) === (airspace.get(id).role === 'keep-in'),
    conflicts.every(({ kind }) => kind === 'ground'),
    secondsToConflict[0] > 0,
  ];
}
const [FREE, FORBIDDEN] = [true, false].map((verdict) => [verdict, verdict, verdict]);

/** Each with a place on its true edge, and the azimuth that leads out of it there. */
const line = earth.InverseLine(39.00125, 116.9, 39.00125, 117.1);
const [ends, top] = [[[116.9, 39.00125], [117.1, 39.00125]], line.Position(line.s13 / 2)]; // prettier-ignore
const CURVED = [
  [circle, (share) => [moved(centre, 360 * share, 60), 360 * share]],
  [
    { ...limits, geometry: { type: 'LineString', coordinates: [[117.001, 39], [117.001, 39.001]] }, radius: 40 }, // prettier-ignore
    (share) => [moved([117.001, 39.001], 180 * share - 90, 40), 180 * share - 90],
  ],
  [
    { ...limits, geometry: { type: 'Polygon', coordinates: [[...ends, [117, 38.9]]] }, geodesic: true },
    (share) => [moved([top.lon2, top.lat2], top.azi2, 10 + 190 * share), 0],
  ],
];

await onBothBuilds((grid) => {
  it('takes a curved member too large where it forbids, and too small where it permits', async () => {
    const random = new Random(3);
    for (const [shape, edgeAt] of CURVED) {
      for (const [role, own] of ROLES.flatMap((role) => ROLES.map((own) => [role, own]))) {
        const airspace = grid.createAirspace();
        await airspace.add({ id: 'block', ...block, role });
        await airspace.add({ id: 'curved', ...shape, role: own });
        await airspace.addCombined({ id: 'nested', include: ['curved'] });
        for (const [list, member] of ['exclude', 'within'].flatMap((list) => [
          [list, 'curved'],
          [list, 'nested'],
        ])) {
          // prettier-ignore
          const id = await airspace.addCombined({ include: ['block'], [list]: [member] });
          const isFreeInside = (list === 'within') === (role === 'keep-in');
          for (let i = 0; i < 5; i++) {
            const [place, outward] = edgeAt(random.real(0, 1));
            const beside = (metres) => [...moved(place, outward, isFreeInside ? metres : -metres), 50];
            assert.deepEqual(await verdictsAt(airspace, id, beside(0.002)), FORBIDDEN, `${role} ${list} ${own}`);
            assert.deepEqual((await verdictsAt(airspace, id, beside(-0.11))).slice(0, 2), [true, true]);
            const isListed = airspace.zonesAt(beside(0.002), { ...only(id), level: 10 }).length > 0;
            assert.equal(isListed, role === 'keep-out');
          }
        }
        airspace.destroy();
      }
    }
  });

  it('does so after its role or a member changes, and does not overlap what it excludes', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ id: 'block', ...block, role: 'keep-in' });
    await airspace.add({ id: 'circle', ...circle });
    await airspace.addCombined({ id: 'rest', include: ['block'], exclude: ['circle'] });
    const at = (metres) => verdictsAt(airspace, 'rest', [...moved(centre, 33, metres), 50]);
    await airspace.update('block', { role: 'keep-out' });
    assert.deepEqual(await at(60.002), FORBIDDEN);
    await airspace.update('circle', { radius: 30 });
    assert.deepEqual(await at(30.002), FORBIDDEN);
    assert.deepEqual(await airspace.overlaps({ filter: ({ id }) => id !== 'block' }), []);
    await airspace.update('block', { role: 'keep-in' });
    assert.deepEqual(await at(29.998), FORBIDDEN);
  });

  it('takes the smaller reading of an ambiguous ring that permits, even if that is nothing', async () => {
    const star = [0, 2, 4, 1, 3].map((i) => moved(centre, 72 * i, 80));
    const square = rectangle(117.001, 39.001, 117.002, 39.002).coordinates[0];
    for (const coordinates of [[star], [square, square]]) {
      const airspace = grid.createAirspace();
      const exclude = [await airspace.add({ ...limits, geometry: { type: 'Polygon', coordinates } })];
      const id = await airspace.addCombined({ include: [await airspace.add(block)], exclude });
      assert.deepEqual(await verdictsAt(airspace, id, [...centre, 50]), FORBIDDEN);
    }
  });

  it('stops a route at any strip or face that is left between excluded zones', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ id: 'block', ...block });
    await airspace.add({ id: 'west', ...block, geometry: rectangle(116.9, 38.9, 117.001, 39.1) });
    await airspace.add({ id: 'east', ...block, geometry: rectangle(117.001, 39, 117.1, 39.1) });
    await airspace.addCombined({ id: 'rest', include: ['block'], exclude: ['west', 'east'] });
    const countAt = async (height) => {
      const positions = [116.999, 117.004].map((lon) => [lon, 39.001, height]);
      return (await airspace.checkRoute({ positions, reference: 'ellipsoid' }, only('rest'))).length;
    };
    assert.deepEqual([await countAt(0), await countAt(50), await countAt(120)], [0, 0, 0]);
    await airspace.update('east', { upper: 50 });
    assert.deepEqual([await countAt(49.999), await countAt(50)], [0, 1]);
    for (const gap of [1e-6, 1e-7, 1e-8, 1e-10]) {
      await airspace.update('east', { geometry: rectangle(117.001 + gap, 39, 117.1, 39.1) });
      assert.equal(await countAt(20), 1, `${gap}`);
    }
  });

  it('reaches right up to a floor of an excluded combination, wherever that has another', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ id: 'block', ...block, upper: 40 });
    await airspace.add({ id: 'high', ...block, geometry: rectangle(116, 38, 118, 40), lower: 20 });
    await airspace.add({ id: 'corner', ...block, geometry: rectangle(116, 38, 117.0012, 39.0012) });
    await airspace.addCombined({ id: 'both', include: ['high', 'corner'] });
    await airspace.addCombined({ id: 'rest', include: ['block'], exclude: ['both'] });
    const positions = Float64Array.of(117.00121, 39.001, 19.999, 117.00123, 39.001, 19.999);
    const { distance } = await airspace.monitor({ positions, reference: 'ellipsoid' }, only('rest'));
    assert.deepEqual([...distance], [0, 0]);
  });

  it('excludes only the heights that a corridor over hills surely has', async () => {
    const airspace = grid.createAirspace(HILLY);
    const positions = [117, 117.0025].map((lon) => [lon, 39.001, 60]);
    const lane = await airspace.addRoute({ positions, reference: 'ground', horizontalMargin: 0.1, verticalMargin: 5 });
    const id = await airspace.addCombined({ include: [await airspace.add(block)], exclude: [lane] });
    for (let lon = 117.0001; lon < 117.0024; lon += 0.0001) {
      const [isAbove, isIn] = [65.01, 64].map((height) => [lon, 39.001, hillsAt(lon, 39.001) + height]);
      assert.deepEqual(await verdictsAt(airspace, id, isAbove), FORBIDDEN, `${lon}`);
      assert.deepEqual(airspace.zonesAt(isIn, only(id)), []);
    }
  });

  it('holds a place at some height while the ground under what it excludes is unknown', async () => {
    const height = async (lonLat) => new Float64Array(lonLat.length / 2).map((_, i) => lonLat[2 * i]);
    const airspace = grid.createAirspace({ geoid: 0, ground: { reference: 'msl', height } });
    const geometry = rectangle(115, 37, 119, 41);
    const exclude = [await airspace.add({ geometry, lower: 0, upper: 120, reference: 'ground' })];
    const include = [await airspace.add({ geometry, lower: 0, upper: 500, reference: 'msl' })];
    const id = await airspace.addCombined({ include, exclude });
    assert.deepEqual(airspace.zonesAt(centre, only(id)), [id]);
  });

  it('lets a member permit only while it is active', async () => {
    const [open, closed] = ['2027-03-01T09:30Z', '2027-03-01T11:00Z'];
    const active = [{ start: '2027-03-01T09:00Z', end: '2027-03-01T10:00Z' }];
    const airspace = grid.createAirspace();
    await airspace.add({ id: 'block', ...block });
    await airspace.add({ id: 'permit', ...circle, role: 'keep-in', active });
    await airspace.addCombined({ id: 'same', include: ['permit'] });
    await airspace.addCombined({ id: 'nested', include: ['same'] });
    await airspace.addCombined({ id: 'rest', include: ['block'], exclude: ['permit'] });
    await airspace.addCombined({ id: 'restNested', include: ['block'], exclude: ['same'] });
    const [from, to] = [0, 180].map((azimuth) => [...moved(centre, azimuth, 20), 50]);
    const request = { from, to, reference: 'ellipsoid', lower: 30, upper: 80, speed: 10 };
    for (const id of ['same', 'nested', 'rest', 'restNested']) {
      assert.deepEqual(await verdictsAt(airspace, id, from, open), FREE, id);
      assert.deepEqual(await verdictsAt(airspace, id, from, closed), FORBIDDEN, id);
      assert.equal((await airspace.checkRoute(hover(from), only(id))).length, 1);
      await airspace.planRoute({ ...request, departure: open }, only(id));
      await assert.rejects(airspace.planRoute({ ...request, departure: closed }, only(id)), { code: 'no-route' });
    }
    const copy = grid.createAirspace();
    await copy.load(await airspace.export('kml', only('rest')));
    assert.notDeepEqual(copy.zonesAt(from), []);
  });
});
