import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import { loadGrid } from '../../dist/index.js';
import { CONFLICTS, openBookings } from '../../examples/bookings.mjs';
import { Random } from './random.mjs';
import { anyFlight, HILLY } from './scenery.mjs';

it('finds every conflict of a new flight in PostgreSQL, with one indexed query', async () => {
  const database = new PGlite({ extensions: { btree_gist } });
  const grid = await loadGrid();
  const airspace = grid.createAirspace(HILLY);
  const bookings = await openBookings(database, grid, airspace);
  const random = new Random(61);
  const outcomes = { booked: 0, refused: 0, conflicts: 0 };
  for (let i = 0; i < 40; i++) {
    const route = anyFlight(random, [random.among([0, 180]), -34.6], 500);
    const found = await bookings.conflicts(route);
    for (const { zoneId } of (await airspace.checkRoute(route)).filter(({ zoneId }) => zoneId)) {
      assert.ok(found.includes(zoneId));
      outcomes.conflicts++;
    }
    assert.equal(await bookings.book(`flight ${i}`, route), found.length === 0);
    if (found.length === 0) await airspace.addRoute({ id: `flight ${i}`, ...route });
    outcomes[found.length === 0 ? 'booked' : 'refused']++;
  }
  assert.ok(Math.min(...Object.values(outcomes)) >= 3, JSON.stringify(outcomes));

  await database.query('ANALYZE bookings');
  const plan = await database.query(
    `EXPLAIN ${CONFLICTS}`,
    await bookings.columnsOf(anyFlight(random, [0, -34.6], 500)),
  );
  assert.match(JSON.stringify(plan.rows), /Index Cond: \(\(cell = .*layer = .*during &&/);
  await database.close();
  grid.destroy();
});
