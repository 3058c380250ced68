// The lie of the made-up land. Places are metres east and north of the city's middle.
import type { LonLat } from '../workspace.js';

export type Place = readonly [east: number, north: number];

const MIDDLE = [108.6, 30.4];
const METRES_PER_DEGREE = [96_080, 110_860];
/** Beyond this many metres from the middle, the land is flat. */
export const REACH = 14_000;

export function lonLatOf([east, north]: Place): LonLat {
  return [MIDDLE[0] + east / METRES_PER_DEGREE[0], MIDDLE[1] + north / METRES_PER_DEGREE[1]];
}

export function placeOf(lon: number, lat: number): Place {
  return [(lon - MIDDLE[0]) * METRES_PER_DEGREE[0], (lat - MIDDLE[1]) * METRES_PER_DEGREE[1]];
}

/** 1 at the centre, and next to nothing at twice the radius. */
export function bump([east, north]: Place, centre: Place, radius: number): number {
  return Math.exp(-((east - centre[0]) ** 2 + (north - centre[1]) ** 2) / radius ** 2);
}

/** The same numbers from 0 to 1 on every visit, so that a link shows the same city. */
export function seededRandom(seed: number): () => number {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export const RIVER_WIDTH = 260;
export const riverNorthAt = (east: number): number => -900 + 650 * Math.sin(east / 1500) - 0.22 * east;

const HILLS: [centre: Place, radius: number, height: number][] = [
  [[-1500, 1500], 620, 210],
  [[900, -2900], 700, 190],
  [[-5200, 3600], 1900, 560],
  [[-1200, 5600], 1900, 640],
  [[2600, 5400], 1500, 420],
  [[-6200, -2600], 1700, 430],
  [[-2200, -5600], 1800, 380],
];

/** Metres above the ellipsoid. */
export function heightOf(place: Place): number {
  const [east, north] = place;
  if (Math.hypot(east, north) > REACH) return 0;
  const hills = HILLS.reduce((sum, [centre, radius, height]) => sum + height * bump(place, centre, radius), 0);
  const ridges = Math.sin(east / 310 + 2 * Math.sin(north / 530)) * Math.cos(north / 370 + Math.sin(east / 440));
  const valley = Math.exp(-(((north - riverNorthAt(east)) / 520) ** 2));
  return hills * (1 + 0.13 * ridges) * (1 - valley);
}

export const terrainAt = (lon: number, lat: number): number => heightOf(placeOf(lon, lat));
