import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { loadGrid } from '../../dist/index.js';
import { block, rectangle, refusal } from './support.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

const level = (lonLat) => new Float64Array(lonLat.length / 2);
const slowGround = { height: (lonLat) => setImmediate(level(lonLat)), reference: 'ellipsoid' };
const at = (clock) => new Date(`2027-03-01T${clock}Z`);
const flight = () => ({
  // prettier-ignore
  positions: [[117, 39, 100], [117.01, 39, 100]],
  reference: 'ground',
  times: [at('09:00'), at('09:02')],
  horizontalMargin: 20,
  verticalMargin: 10,
});

it('leaves a zone where it is, when the caller reuses the objects that it was made from', async () => {
  const airspace = grid.createAirspace({ ground: slowGround });
  const upper = { height: 100, reference: 'ground' };
  const active = [{ start: at('09:00'), end: at('10:00') }];
  const [point, square] = [{ type: 'Point', coordinates: [117.005, 39] }, rectangle(117, 38.99, 117.01, 39.01)];
  const route = flight();
  const adding = [
    airspace.add({ ...block, id: 'circle', geometry: point, radius: 50, upper, active }),
    airspace.add({ ...block, id: 'square', geometry: square, upper, active }),
    airspace.addRoute({ ...route, id: 'route', active }),
  ];
  upper.height = 20;
  for (const time of [active[0].start, active[0].end, ...route.times]) time.setUTCFullYear(2030);
  for (const position of [point.coordinates, ...square.coordinates[0], ...route.positions]) position[0] += 1;
  await Promise.all(adding);

  const found = () => airspace.zonesAt([117.005, 39, 95], { time: at('09:01') }).toSorted();
  assert.deepEqual(found(), ['circle', 'route', 'square']);
  await airspace.update('circle', { radius: 60 });
  await airspace.update('square', { lower: 10 });
  await airspace.update('route', { verticalMargin: 12 });
  assert.deepEqual(found(), ['circle', 'route', 'square']);
  assert.equal(airspace.get('square').bounds.bottom, 10);
});

it("measures a loaded zone's new limit as the old one was, and never ignores a reference", async () => {
  const airspace = grid.createAirspace({ ground: { height: 1000, reference: 'ellipsoid' } });
  const properties = { lower: 0, upper: 100, reference: 'AGL' };
  await airspace.load({ type: 'Feature', id: 'a', geometry: block.geometry, properties });
  await airspace.update('a', { upper: 300 });
  assert.equal(airspace.get('a').bounds.top, 1300);
  await assert.rejects(airspace.update('a', { reference: 'ellipsoid' }), refusal('invalid-limit'));
  await airspace.update('a', { lower: 0, upper: 50, reference: 'ellipsoid' });
  assert.equal(airspace.get('a').bounds.top, 50);
});

it('does not pass to another zone that has taken the id', async () => {
  const airspace = grid.createAirspace({ ground: slowGround });
  await airspace.add({ ...block, id: 'a' });
  const updating = assert.rejects(airspace.update('a', { upper: 999, reference: 'ground' }), refusal('unknown-zone'));
  airspace.remove('a');
  await airspace.add({ ...block, id: 'a', upper: 500 });
  await updating;
  assert.equal(airspace.get('a').bounds.top, 500);
});

it('takes a route as `get` shows it, and refuses the fields of another kind of zone', async () => {
  const airspace = grid.createAirspace({ ground: slowGround });
  const [route, prism] = [await airspace.addRoute(flight()), await airspace.add(block)];
  await airspace.update(route, { route: { ...airspace.get(route).route, horizontalMargin: 500 } });
  assert.deepEqual(airspace.zonesAt([117.008, 38.997, 100]), [route]);
  await assert.rejects(airspace.update(prism, { codes: ['N50J'] }), refusal('invalid-option'));
});

it('rejects only once, when an abort also makes the ground model fail', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const airspace = grid.createAirspace({ ground: { ...slowGround, height: () => signal.throwIfAborted() } });
  const adding = airspace.add({ ...block, reference: 'ground' }, { signal });
  controller.abort();
  await assert.rejects(adding, refusal('aborted'));
  await setImmediate(); // An unhandled rejection would now fail the test.
});
