// Lists that are too long for one step come out as short ones do, and may be reused once their call has settled.
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { area, flight, glb, listOf, mesh, points, positionsOf } from '../../bench/lib/call-inputs.js';
import { loadGrid } from '../../dist/index.js';

const grid = await loadGrid({ threads: 1 });
after(() => grid.destroy());
const newAirspace = () => grid.createAirspace({ geoid: 22 });

it('in zones of each kind, through a saved file', async () => {
  const cellsOf = () => ({ codes: grid.encodeMany(points(50_000, 2000), 7, 3), values: listOf(50_000, (i) => i / 8) });
  const routeOf = () => ({ ...flight(5000, 'msl'), times: flight(5000).times.map((time) => time.toISOString()) });
  const [airspace, cells, route, polygon] = [newAirspace(), cellsOf(), routeOf(), area(20_000, 2000)];
  await airspace.addCells({ id: 'cells', ...cells });
  await airspace.addRoute({ id: 'flight', ...flight(2, 'msl') });
  await airspace.update('flight', { route });
  await airspace.add({ id: 'polygon', ...polygon });
  for (const list of [cells.codes, cells.values, route.times, route.positions[4999], polygon.geometry.coordinates[0]]) {
    list.reverse();
  }

  const later = newAirspace();
  await later.load(await airspace.export('geojson'));
  const { codes, values } = later.get('cells');
  assert.deepEqual({ codes, values: [...values] }, cellsOf());
  assert.deepEqual(later.get('flight').route, routeOf());
  assert.deepEqual(later.get('polygon').geometry.coordinates, area(20_000, 2000).geometry.coordinates);
});

it('of positions, and in a mission', async () => {
  const [airspace, given] = [newAirspace(), positionsOf(points(5000, 900))];
  const lifted = given.map(([lon, lat, height]) => [lon, lat, height + 22]);
  assert.deepEqual(await airspace.toEllipsoid(given, 'msl'), lifted);
  await assert.rejects(airspace.toEllipsoid(given, 'msl', { signal: AbortSignal.abort() }), { code: 'aborted' });
  const { positions } = flight(5000, 'msl');
  const [back] = await airspace.readRoutes(await airspace.writeRoute({ positions, reference: 'msl' }, 'qgc'));
  assert.deepEqual(back.positions, positions);
});

it('in a model', async () => {
  const [read, { positions, indices }] = [await grid.readMesh(glb(5000)), mesh(5000)];
  assert.deepEqual(read.indices, indices);
  assert.deepEqual(
    read.positions,
    positions.map((_, i) => [-positions[i], positions[i + 1], positions[i - 1]][i % 3]),
  );
});
