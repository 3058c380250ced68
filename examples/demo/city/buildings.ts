// Streets and buildings, on a lattice of lots.
import { bump, heightOf, lonLatOf, type Place, RIVER_WIDTH, riverNorthAt, seededRandom } from './land.js';
import { OPEN_SPACES } from './zones.js';

/** Metres. */
const LOT = 36;
const [HALF_WIDTH, HALF_DEPTH, HIGHEST_STREET] = [5700, 4200, 110];
/** Every so many lots, in both directions, there is a street. */
export const BLOCK = 6;
export const LOTS_EACH_WAY = 27 * BLOCK;
const [SIN, COS] = [Math.sin(0.3), Math.cos(0.3)];
const CENTRES: [Place, radius: number, towers: number][] = [
  [[300, 350], 750, 250],
  [[-2300, -2000], 520, 150],
];

export function placeOfLot(column: number, row: number): Place {
  return [LOT * (column * COS - row * SIN), LOT * (column * SIN + row * COS)];
}

export function isBuiltUp(place: Place): boolean {
  const [east, north] = place;
  const edge = 0.93 + 0.07 * Math.sin(5 * Math.atan2(north, east));
  return (
    Math.hypot(east / HALF_WIDTH, north / HALF_DEPTH) < edge &&
    Math.abs(north - riverNorthAt(east)) > 0.8 * RIVER_WIDTH &&
    OPEN_SPACES.every(([centre, radius]) => Math.hypot(east - centre[0], north - centre[1]) > radius) &&
    heightOf(place) < HIGHEST_STREET
  );
}

/** As the features of a GeoJSON file. Each stands on the ground, and has a level roof. */
export function makeBuildings(): object[] {
  const random = seededRandom(20_200_601);
  const features: object[] = [];
  for (let row = -LOTS_EACH_WAY; row < LOTS_EACH_WAY; row++) {
    for (let column = -LOTS_EACH_WAY; column < LOTS_EACH_WAY; column++) {
      const place = placeOfLot(column, row);
      if (row % BLOCK === 0 || column % BLOCK === 0 || !isBuiltUp(place) || random() < 0.08) continue;
      const towers = CENTRES.reduce((sum, [centre, radius, most]) => sum + most * bump(place, centre, radius), 22);
      const roof = Math.round(heightOf(place) + 12 + towers * random() ** 4);
      const [across, along] = [0.22 + 0.14 * random(), 0.22 + 0.14 * random()];
      const corner = (x: number, y: number) => lonLatOf(placeOfLot(column + x * across, row + y * along));
      features.push({
        type: 'Feature',
        id: String(features.length + 1),
        properties: { lower: 'GND', upper: { value: roof, reference: 'ellipsoid' }, color: '#7f9cc9' },
        geometry: { type: 'Polygon', coordinates: [[corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]] },
      });
    }
  }
  return features;
}
