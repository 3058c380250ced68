// Footprints and limits from the faces that KML draws a volume with.

import type { Reference } from '../api/ground.js';
import type { KmlShape } from './kml-shapes.js';
import type { Work } from './work.js';

export interface Level {
  height: number;
  reference: Reference;
}

export interface Solid {
  polygons: number[][][][];
  /** Both are the same for a sheet, which could be a floor or a roof. */
  lower: Level;
  upper: Level;
}

const GROUND: Level = { height: 0, reference: 'ground' };
/** A face with more is taken for a floor or a roof. */
const MOST_WALL_CORNERS = 4096;

/** Faces over one footprint span their heights. A face without such a twin, among walls, spans those of them all. */
export function* solidsOf(faces: KmlShape[]): Work<Solid[]> {
  const byFootprint = new Map<string, Solid & { faceCount: number }>();
  let whole: Solid | undefined;
  let hasWalls = false;
  for (const face of faces) {
    const { key, ...solid } = yield* measured(face);
    whole = widen(whole ?? { ...solid }, solid);
    const twin = byFootprint.get(key);
    if (solid.lower.height < solid.upper.height && isWall(face.rings[0])) hasWalls = true;
    else if (twin) widen(twin, solid).faceCount++;
    else byFootprint.set(key, { ...solid, faceCount: 1 });
  }

  const byLimits = new Map<string, Solid>();
  for (const { polygons, faceCount, ...own } of byFootprint.values()) {
    const { lower, upper } = hasWalls && (faceCount === 1 || own.lower.height === own.upper.height) ? whole! : own;
    const key = JSON.stringify([lower, upper]);
    if (byLimits.has(key)) byLimits.get(key)!.polygons.push(polygons[0]);
    else byLimits.set(key, { polygons, lower, upper });
    yield;
  }
  return [...byLimits.values()];
}

function widen<T extends Solid>(solid: T, { lower, upper }: Solid): T {
  if (lower.height < solid.lower.height) solid.lower = lower;
  if (upper.height > solid.upper.height) solid.upper = upper;
  return solid;
}

/** The key is the same for faces with the same corners in plan, in whatever order. */
function* measured({ rings, reference, isExtruded }: KmlShape): Work<Solid & { key: string }> {
  let [lowest, highest, count, lonSum, latSum, mixSum] = [Infinity, -Infinity, 0, 0, 0, 0];
  for (const ring of rings) {
    for (let i = Number(isClosed(ring)); i < ring.length; i++) {
      const [lon, lat] = [Math.round(ring[i][0] * 1e7), Math.round(ring[i][1] * 1e7)];
      lowest = Math.min(lowest, ring[i][2]);
      highest = Math.max(highest, ring[i][2]);
      lonSum += lon;
      latSum += lat;
      mixSum += Math.imul(lon ^ (lat >>> 3), lat ^ (lon << 7));
      if (++count % 4096 === 0) yield;
    }
  }
  yield;
  const upper = reference ? { height: highest, reference } : GROUND;
  const lower = !reference || (isExtruded && highest !== 0) ? GROUND : { height: lowest, reference };
  return { key: `${count} ${lonSum} ${latSum} ${mixSum}`, polygons: [rings], lower, upper };
}

export function isClosed(ring: number[][]): boolean {
  const [first, last] = [ring[0], ring[ring.length - 1]];
  return ring.length > 3 && first[0] === last[0] && first[1] === last[1] && first[2] === last[2];
}

/** In plan, it goes back along each of its edges. */
function isWall(ring: number[][]): boolean {
  if (ring.length > MOST_WALL_CORNERS) return false;
  const corners = ring.map(([lon, lat]) => `${lon} ${lat}`);
  const next = (i: number) => corners[(i + 1) % corners.length];
  const edges = new Set(corners.map((corner, i) => `${corner},${next(i)}`));
  return corners.every((corner, i) => edges.has(`${next(i)},${corner}`));
}
