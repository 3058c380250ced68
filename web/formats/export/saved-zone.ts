// A zone as the writers are given it, with polygons for programs that know no circles, corridors or cells.

import type { Zone } from '../../api/zones.js';
import type { Pacer } from '../../runtime/pacer.js';
import { EARTH } from '../routes/profile.js';
import { type Layer, type Polygons, rounded, unpacked } from '../sketch.js';

export interface SavedZone {
  /** Its `geometry` is the true one. */
  zone: Partial<Zone> & Pick<Zone, 'id'>;
  /** As `Sketch::numbers` of src/query/sketch.h. */
  sketch(isLayered: boolean): Promise<Float64Array>;
}

const SIDES = 64;
/** Metres and degrees. Past these, a polygon of so few sides would not follow a circle. */
const [LARGEST_CIRCLE, NEAR_POLE] = [100_000, 80];

/** The zone's own polygons, if other programs take them to mean what they mean here. */
export function* plainPolygonsOf({ geometry, radius, geodesic }: Partial<Zone>): Generator<void, Polygons | undefined> {
  const { type, coordinates } = (geometry ?? {}) as { type?: string; coordinates: Polygons & Polygons[0] };
  if (radius || geodesic || (type !== 'Polygon' && type !== 'MultiPolygon')) return undefined;
  const polygons = type === 'Polygon' ? [coordinates] : coordinates;
  let count = 0;
  for (const rings of polygons) {
    for (const ring of rings) {
      if (!isClosed(ring)) return undefined;
      for (let i = 1; i < ring.length; i++) {
        // It leaps over 180°.
        if (Math.abs(ring[i][0] - ring[i - 1][0]) > 180) return undefined;
        if (++count % 4096 === 0) yield;
      }
    }
  }
  return polygons;
}

function isClosed(ring: number[][]): boolean {
  return ring.length > 3 && ring[0][0] === ring.at(-1)![0] && ring[0][1] === ring.at(-1)![1];
}

/** They err by the zone's role. */
export async function layersOf(saved: SavedZone, isLayered: boolean, pacer: Pacer): Promise<Layer[]> {
  const { geometry, radius = 0, role } = saved.zone;
  const { type, coordinates } = (geometry ?? {}) as { type?: string; coordinates: number[] };
  if (type !== 'Point' || radius > LARGEST_CIRCLE || Math.abs(coordinates[1]) > NEAR_POLE) {
    return pacer.run(unpacked(await saved.sketch(isLayered)));
  }
  // With room for the rounding, and for edges that are straight in longitude and latitude.
  const slack = 0.001 + 3e-4 * radius;
  const reach = role === 'keep-in' ? radius - slack : (radius + slack) / Math.cos(Math.PI / SIDES);
  const ring = Array.from({ length: SIDES }, (_, i) => {
    const { lon2 = 0, lat2 = 0 } = EARTH.Direct(coordinates[1], 0, (-360 * i) / SIDES, reach);
    return [rounded(coordinates[0] + lon2), rounded(lat2)];
  });
  // One that crosses 180° runs past it to the east, as the module's own outlines do.
  if (ring.some(([lon]) => lon < -180)) for (const position of ring) position[0] = rounded(position[0] + 360);
  return [{ polygons: [[[...ring, ring[0]]]] }];
}
