// Footprints and limits from the faces that KML draws a volume with.

import type { Reference } from '../api/ground.js';
import type { KmlShape } from './kml-shapes.js';
import type { Work } from './work.js';

export interface Level {
  height: number;
  reference: Reference;
}

interface Span {
  lower: Level;
  upper: Level;
  /** It is more than one face, or is extruded, and its references tell which end is which. */
  isClosed: boolean;
  /** It does not fill all between its ends: a floor or a roof slopes, or is one of several. */
  isUneven?: boolean;
}

export interface Solid extends Span {
  polygons: number[][][][];
}

const GROUND: Level = { height: 0, reference: 'ground' };
/** A face with more is taken for a floor or a roof. */
const MOST_WALL_CORNERS = 4096;

/** Faces over one footprint span their heights. A face without such a twin, among walls, spans those of them all. */
export function* solidsOf(faces: KmlShape[]): Work<Solid[]> {
  const byFootprint = new Map<string, Solid>();
  let whole: Span | undefined;
  let hasWalls = false;
  for (const face of faces) {
    const { key, ...span } = yield* measured(face);
    whole = whole ? joined(whole, span) : span;
    const twin = byFootprint.get(key);
    if (!isLevel(span.lower, span.upper) && isWall(face.rings[0])) hasWalls = true;
    else {
      const isUneven = span.isUneven || twin?.isUneven;
      byFootprint.set(key, { polygons: [face.rings], ...twin, ...(twin ? joined(twin, span) : span), isUneven });
    }
  }

  const byLimits = new Map<string, Solid>();
  for (const { polygons, ...own } of byFootprint.values()) {
    const span = hasWalls && !own.isClosed ? { ...whole!, isUneven: own.isUneven || byFootprint.size > 1 } : own;
    const key = JSON.stringify([span.lower, span.upper, span.isClosed]);
    const same = byLimits.get(key);
    same?.polygons.push(polygons[0]);
    byLimits.set(key, { polygons, ...span, ...same, isUneven: span.isUneven || same?.isUneven });
    yield;
  }
  return [...byLimits.values()];
}

/** The ground is below any other level. Other levels compare only if they have one reference. */
function joined(a: Span, b: Span): Span {
  const levels = [a.lower, a.upper, b.lower, b.upper];
  const raised = levels.filter((level) => level !== GROUND).sort((x, y) => x.height - y.height);
  const [lower, upper] = [raised.length < levels.length ? GROUND : raised[0], raised.at(-1) ?? GROUND];
  const isClosed = raised.every(({ reference }) => reference === upper.reference) && !isLevel(lower, upper);
  return { lower, upper, isClosed };
}

function isLevel(lower: Level, upper: Level): boolean {
  return lower.reference === upper.reference && lower.height >= upper.height;
}

/** The key is the same for faces with the same corners in plan, in whatever order. */
function* measured({ rings, reference, isExtruded }: KmlShape): Work<Span & { key: string }> {
  let [lowest, highest, count, lonSum, latSum, mixSum] = [Infinity, -Infinity, 0, 0, 0, 0];
  for (const ring of rings) {
    for (let i = Number(isLoop(ring)); i < ring.length; i++) {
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
  const levelAt = (height: number) =>
    !reference || (reference === 'ground' && height === 0) ? GROUND : { height, reference };
  const [lower, upper] = [isExtruded ? GROUND : levelAt(lowest), levelAt(highest)];
  const isClosed = isExtruded && highest !== 0 && !isLevel(lower, upper);
  return { key: `${count} ${lonSum} ${latSum} ${mixSum}`, lower, upper, isClosed, isUneven: lowest < highest };
}

export function isLoop(ring: number[][]): boolean {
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
