// A route's heights along its legs. Legs are geodesics, and time changes steadily along each.

import geographiclib from 'geographiclib-geodesic';
import type { Reference } from '../../api/ground.js';
import { GridError } from '../../error.js';
import type { Pacer } from '../../runtime/pacer.js';
import { inSteps } from '../../runtime/steps.js';
import type { Work } from '../work.js';

export const EARTH = geographiclib.Geodesic.WGS84;
export const MOST_FIXES = 1_000_000;
/** Metres over which the geoid is as good as straight. */
const GEOID_STEP = 500;

export interface HeightContext {
  pacer: Pacer;
  heights: {
    readonly hasGround: boolean;
    readonly spacing: number;
    constantOf(reference: Reference): number | undefined;
    sample(reference: Reference, lonLat: Float64Array, pacer: Pacer): Promise<Float64Array>;
  };
}

export interface Place {
  lon: number;
  lat: number;
}

/** A point of a route. */
export interface Fix extends Place {
  height: number;
  /** Milliseconds, or NaN. */
  time: number;
  /** Metres from the route's start, where it has been subdivided. */
  distance?: number;
  /** It is not one of the route's own positions. */
  isBetween?: boolean;
  /** The height of the surface that the route follows, from the same reference as `height`. */
  surface?: number;
}

/** Along the ellipsoid. */
export function metresBetween(from: Place, to: Place): number {
  return EARTH.Inverse(from.lat, from.lon, to.lat, to.lon, geographiclib.Geodesic.DISTANCE).s12!;
}

/** What must be added to a height at each place, to measure it from `target` in place of `reference`. */
export async function liftsAt(
  places: readonly Place[],
  reference: Reference,
  target: Reference,
  { heights, pacer }: HeightContext,
): Promise<Float64Array> {
  if (reference === target || places.length === 0) return new Float64Array(places.length);
  const lonLat = new Float64Array(2 * places.length);
  await forEachPaced(places, pacer, ({ lon, lat }, i) => ([lonLat[2 * i], lonLat[2 * i + 1]] = [lon, lat]));
  const [lifts, drops] = [await heights.sample(reference, lonLat, pacer), await heights.sample(target, lonLat, pacer)];
  await pacer.run(inSteps(lifts.length, (i) => (lifts[i] -= drops[i])));
  return lifts;
}

export async function forEachPaced<T>(
  items: readonly T[],
  pacer: Pacer,
  visit: (item: T, index: number) => unknown,
): Promise<void> {
  for (let i = 0; i < items.length; i++) {
    visit(items[i], i);
    if (i % 64 === 63 && pacer.timeLeft <= 0) await pacer.yieldIfDue();
  }
}

/** Metres between the samples that show how one reference bends against another. Infinity if it does not. */
export function stepBetween(reference: Reference, target: Reference, { heights }: HeightContext): number {
  const bent = [reference, target].filter((each) => reference !== target && heights.constantOf(each) === undefined);
  return bent.length === 0 ? Infinity : bent.includes('ground') ? heights.spacing / 3 : GEOID_STEP;
}

/** With fixes between the given ones, at most `step` metres apart. */
export function* subdivided(fixes: readonly Fix[], step: number): Work<Fix[]> {
  const all: Fix[] = [{ ...fixes[0], distance: 0 }];
  for (let leg = 1, start = 0; leg < fixes.length; leg++, yield) {
    const [from, to] = [fixes[leg - 1], fixes[leg]];
    const line = step < Infinity ? EARTH.InverseLine(from.lat, from.lon, to.lat, to.lon) : undefined;
    const count = line ? Math.ceil(line.s13 / step) : 1;
    if (all.length + count > MOST_FIXES) {
      throw new GridError('too-large', `The route needs over ${MOST_FIXES} samples of its heights. Split it.`, {
        what: 'samples',
        limit: MOST_FIXES,
      });
    }
    for (let i = 1; i < count; i++) {
      const share = i / count;
      const { lon2, lat2 } = line!.Position(share * line!.s13) as { lon2: number; lat2: number };
      const [height, time] = [lerp(from.height, to.height, share), lerp(from.time, to.time, share)];
      if (
        all.push({ lon: lon2, lat: lat2, height, time, distance: start + share * line!.s13, isBetween: true }) % 128 ===
        0
      )
        yield;
    }
    all.push({ ...to, distance: (start += line?.s13 ?? 0) });
  }
  return all;
}

/** Closely spaced fixes, measured from `target`, of a route that follows the surface that its heights are from. */
export async function profileOf(
  fixes: readonly Fix[],
  reference: Reference,
  target: Reference,
  context: HeightContext,
  longestStep = Infinity,
): Promise<Fix[]> {
  const step = Math.min(stepBetween(reference, target, context), longestStep);
  const samples = await context.pacer.run(subdivided(fixes, step));
  const lifts = await liftsAt(samples, reference, target, context);
  await forEachPaced(samples, context.pacer, (sample, i) => (sample.height += sample.surface = lifts[i]));
  return samples;
}

/**
 * The route's own positions, and enough of the fixes between them that straight legs miss none by more than
 * `tolerance` metres in height. It keeps the slopes that would reach all fixes so far, so each is looked at twice.
 */
export function* simplified(profile: readonly Fix[], tolerance: number): Work<Fix[]> {
  const kept = [profile[0]];
  let [start, least, most] = [0, -Infinity, Infinity];
  for (let i = 1; i < profile.length; i++) {
    const rise = profile[i].height - profile[start].height;
    const run = i - start;
    if (rise < least * run || rise > most * run) start = --i;
    else if (!profile[i].isBetween) start = i;
    else [least, most] = [Math.max(least, (rise - tolerance) / run), Math.min(most, (rise + tolerance) / run)];
    if (start === i) {
      kept.push(profile[i]);
      [least, most] = [-Infinity, Infinity];
    }
    if (i % 1024 === 0) yield;
  }
  return kept;
}

function lerp(from: number, to: number, share: number): number {
  return from + share * (to - from);
}
