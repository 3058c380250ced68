// Outlines with arcs on the ellipsoid, as rings that hold them.

import geographiclib from 'geographiclib-geodesic';
import { atOnce } from '../runtime/steps.js';
import { checkVertexCount, type Source } from './source.js';
import type { Work } from './work.js';

/** Metres between an arc and the edges that stand for it. */
const TOLERANCE = 0.25;
const RADIANS = Math.PI / 180;
const EARTH = geographiclib.Geodesic.WGS84;

export interface Arc {
  centre: number[];
  /** Metres from the centre to each end, and any radius stated. Files round their positions, so these may differ. */
  radii: number[];
  /** Degrees clockwise from north. */
  from: number;
  /** Degrees, below 0 for an arc that runs anticlockwise. */
  sweep: number;
}

function destination([lon, lat]: readonly number[], bearing: number, metres: number): number[] {
  const { lon2, lat2 } = EARTH.Direct(lat, lon, bearing, metres);
  return [lon2!, lat2!];
}

/** Equal bearings make a whole turn. */
export function arcOf(centre: number[], radii: number[], [from, to]: number[], isClockwise: boolean): Arc {
  const turn = (((isClockwise ? to - from : from - to) % 360) + 360) % 360 || 360;
  return { centre, radii, from, sweep: isClockwise ? turn : -turn };
}

export function arcBetween(centre: number[], ends: number[][], isClockwise: boolean): Arc {
  const rays = ends.map(([lon, lat]) => EARTH.Inverse(centre[1], centre[0], lat, lon));
  return arcOf(
    centre,
    rays.map(({ s12 }) => s12!),
    rays.map(({ azi1 }) => azi1!),
    isClockwise,
  );
}

function stepsOf({ radii, sweep }: Arc): number {
  return Math.ceil(Math.abs(sweep * RADIANS) / Math.min(Math.sqrt((8 * TOLERANCE) / Math.max(...radii)), 0.2));
}

/**
 * An arc that bulges outwards gets edges that touch it from outside, and one that bites inwards gets its chords. For a
 * keep-in zone it is the other way round.
 */
export function* ringOf(outline: (number[] | Arc)[], isKeepIn = false): Work<number[][]> {
  checkVertexCount(outline.reduce((sum: number, part) => sum + (Array.isArray(part) ? 1 : stepsOf(part)), 0));
  const isClockwise = !outline.every(Array.isArray) && (yield* runsClockwise(outline));
  const ring: number[][] = [];
  for (const part of outline) {
    if (Array.isArray(part)) {
      ring.push(part);
      continue;
    }
    const { centre, radii, from, sweep } = part;
    const errsOutwards = (sweep > 0 === isClockwise) !== isKeepIn;
    const radius = errsOutwards ? Math.max(...radii) : Math.min(...radii);
    const steps = stepsOf(part);
    const reach = errsOutwards ? radius / Math.cos((sweep * RADIANS) / steps / 2) : radius;
    ring.push(destination(centre, from, radii[0]));
    for (let step = 0; step <= steps; step++) {
      ring.push(destination(centre, from + (sweep * step) / steps, reach));
      if (step % 64 === 0) yield;
    }
    ring.push(destination(centre, from + sweep, radii[1]));
  }
  return ring;
}

/** As `Source.keepIn`. */
export function innerAreaOf(outline: (number[] | Arc)[]): Source['keepIn'] {
  if (outline.every(Array.isArray)) return undefined;
  return () => ({ geometry: { type: 'Polygon', coordinates: [atOnce(ringOf(outline, true))] } });
}

function* runsClockwise(outline: (number[] | Arc)[]): Work<boolean> {
  const STEPS = 32;
  const area = EARTH.Polygon(false);
  for (const part of outline) {
    const along = ({ centre, from, sweep, radii }: Arc, step: number) =>
      destination(centre, from + (sweep * step) / STEPS, radii[0]);
    const positions = Array.isArray(part) ? [part] : Array.from({ length: STEPS + 1 }, (_, step) => along(part, step));
    for (const [lon, lat] of positions) area.AddPoint(lat, lon);
    yield;
  }
  return area.Compute(false, true).area! < 0;
}
