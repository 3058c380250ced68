// The routes that the city's drones fly: most are planned, and a few go straight, through whatever is in the way.
import { type Airspace, GridError, type QueryOptions, type Route } from 'beidou-grid-wasm';
import { BLOCK, isBuiltUp, LOTS_EACH_WAY, placeOfLot } from '../city/buildings.js';
import { lonLatOf, type Place, seededRandom } from '../city/land.js';
import { FLIGHT } from '../routes/plan.js';
import { Track } from '../routes/track.js';

export const DRONES = 1000;
const DRONES_ON_ROUTE = 10;
/** Metres. */
const [SHORTEST, LONGEST] = [1800, 4500];
const STRAYS: [Place, Place][] = [
  [
    [900, -1500],
    [4300, 1500],
  ],
  [
    [-3400, -800],
    [-400, 0],
  ],
];
const DRONES_ON_STRAY = 5;

/** Where two streets cross. */
function pad(random: () => number): Place {
  const street = () => BLOCK * Math.round(((2 * random() - 1) * LOTS_EACH_WAY) / BLOCK);
  for (;;) {
    const place = placeOfLot(street(), street());
    if (isBuiltUp(place)) return place;
  }
}

/** Each route as it is found, with the number of drones that are to fly it, until those make up the fleet. */
export async function* planFlights(
  airspace: Airspace,
  options: () => QueryOptions & { signal: AbortSignal },
): AsyncIterable<[Track, number]> {
  const random = seededRandom(39_409);
  for (const ends of STRAYS) {
    const route: Route = { positions: ends.map((end) => [...lonLatOf(end), 110]), reference: 'ground' };
    yield [await Track.of(airspace, route), DRONES_ON_STRAY];
  }
  // The visitor may have drawn a zone over the whole city, so the tries are limited.
  for (let left = DRONES - STRAYS.length * DRONES_ON_STRAY, tries = 0; left > 0 && tries < DRONES; tries++) {
    const [from, to] = [pad(random), pad(random)];
    const metres = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (metres < SHORTEST || metres > LONGEST) continue;
    // Each heading has a height of its own, as in the rules of the air, which keeps most crossings apart.
    const lower = 70 + 12 * Math.round((2.5 * Math.atan2(to[0] - from[0], to[1] - from[1])) / Math.PI);
    const ends = { from: [...lonLatOf(from), 0], to: [...lonLatOf(to), 0] } as const;
    try {
      const route = await airspace.planRoute({ ...FLIGHT, ...ends, lower, reference: 'ground' }, options());
      yield [await Track.of(airspace, route), DRONES_ON_ROUTE];
      left -= DRONES_ON_ROUTE;
    } catch (error) {
      if (!(error instanceof GridError) || !['no-route', 'search-limit'].includes(error.code)) throw error;
    }
  }
}
