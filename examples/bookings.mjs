// Books flights in PostgreSQL, so that any number of servers can share one airspace.
//
//   npm install @electric-sql/pglite
//   node examples/bookings.mjs
//
// PGlite is PostgreSQL within this process. For a server, pass a `Pool` of node-postgres in its place.

import { pathToFileURL } from 'node:url';
import { loadGrid } from 'beidou-grid-wasm';

/** Cells of about 60 m. Every server must use the same level. */
const LEVEL = 6;

// The constraint is also the index. It refuses the later of two servers that book the same cell at once.
const TABLE = `
  CREATE TABLE IF NOT EXISTS bookings (
    flight text NOT NULL,
    cell bigint NOT NULL,
    layer bigint NOT NULL,
    during tstzrange NOT NULL,
    EXCLUDE USING gist (cell WITH =, layer WITH =, during WITH &&)
  )`;

const STAYS = `
  SELECT cell, layer, tstzrange(to_timestamp(starts / 1000), to_timestamp(ends / 1000), '[]') AS during
  FROM unnest($1::bigint[], $2::bigint[], $3::float8[], $4::float8[]) AS stay (cell, layer, starts, ends)`;

export const CONFLICTS = `
  SELECT DISTINCT flight FROM (${STAYS}) AS stay, LATERAL (
    SELECT flight FROM bookings WHERE cell = stay.cell AND layer = stay.layer AND during && stay.during OFFSET 0
  ) AS booked ORDER BY flight`;

const EXCLUSION_VIOLATION = '23P01';

export async function openBookings(database, grid, airspace) {
  await database.query('CREATE EXTENSION IF NOT EXISTS btree_gist');
  await database.query(TABLE);

  /** PostgreSQL's integers are signed. */
  async function columnsOf(route) {
    const { codes, from, to } = await airspace.occupancy(route, LEVEL);
    const cells = grid.toGeoSOT64(codes);
    return [Array.from(cells.codes, (code) => String(BigInt.asIntN(64, code))), [...cells.heights], [...from], [...to]];
  }

  return {
    columnsOf,

    /** The flights that share a cell with a route at a shared time. Every true conflict is among them. */
    async conflicts(route) {
      const { rows } = await database.query(CONFLICTS, await columnsOf(route));
      return rows.map((row) => row.flight);
    },

    /** Books all of a flight or, if any of it is taken, none. Returns whether it did. */
    async book(flight, route) {
      try {
        await database.query(`INSERT INTO bookings SELECT $5::text, * FROM (${STAYS}) AS stay`, [
          ...(await columnsOf(route)),
          flight,
        ]);
        return true;
      } catch (error) {
        if (error.code === EXCLUSION_VIOLATION) return false;
        throw error;
      }
    },
  };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { PGlite } = await import('@electric-sql/pglite');
  const { btree_gist } = await import('@electric-sql/pglite/contrib/btree_gist');
  const database = new PGlite({ extensions: { btree_gist } });
  const grid = await loadGrid();
  const bookings = await openBookings(database, grid, grid.createAirspace());

  const flight = (from, to, start, end) => ({
    positions: [from, to].map((place) => [...place, 100]),
    reference: 'msl',
    times: [start, end].map((time) => `2027-03-01T${time}+08:00`),
    horizontalMargin: 20,
    verticalMargin: 10,
    timeMargin: 15,
  });
  for (const [name, route] of [
    ['eastbound', flight([117.0, 39.0], [117.02, 39.0], '09:00', '09:04')],
    ['northbound', flight([117.01, 38.99], [117.01, 39.01], '09:00', '09:04')],
    ['northbound, later', flight([117.01, 38.99], [117.01, 39.01], '09:02', '09:06')],
  ]) {
    const isBooked = await bookings.book(name, route);
    console.log(`${name}: ${isBooked ? 'booked' : `in conflict with ${await bookings.conflicts(route)}`}`);
  }
  await database.close();
}
