// Prisms that together hold an aircraft, with its margins, along a route.

import type { Route } from '../../api/routes.js';
import type { Work } from '../work.js';
import { EARTH, profileOf, type Fix, type HeightContext } from './profile.js';

/** A leg is cut into volumes of about this many metres, seconds and metres of climb, so that it reserves little. */
const [LONGEST, SLOWEST, STEEPEST] = [1000, 60, 30];
const STEP = 100;
/** Metres around the margins, for what lies between samples, and so that no volume is flat. */
const PADDING = 0.5;
/** The bearings of the corners round one end of a leg: half an octagon. */
const CORNERS = [-67.5, -22.5, 22.5, 67.5];

type Margins = Pick<Route, 'reference' | 'horizontalMargin' | 'verticalMargin'>;

export interface Extent {
  /** Anticlockwise, and open. */
  ring: number[][];
  /** Metres above the ellipsoid. */
  bottom: number;
  top: number;
  /** When the aircraft is due at its two ends. */
  from: number;
  to: number;
}

export async function extentsOf(fixes: Fix[], route: Margins, context: HeightContext): Promise<Extent[]> {
  return context.pacer.run(cut(await profileOf(fixes, route.reference, 'ellipsoid', context, STEP), route));
}

function* cut(profile: Fix[], { horizontalMargin = 0, verticalMargin = 0 }: Margins): Work<Extent[]> {
  const extents: Extent[] = [];
  let [start] = profile;
  let [low, high, bend] = [start.height, start.height, 0];
  for (let i = 1; i < profile.length; i++, yield) {
    const end = profile[i];
    [low, high] = [Math.min(low, end.height), Math.max(high, end.height)];
    // Where the samples bend, the surface between them may go further.
    for (const at of [i - 1, i]) {
      if (!profile[at].isBetween) continue;
      bend = Math.max(bend, Math.abs(profile[at - 1].height - 2 * profile[at].height + profile[at + 1].height));
    }
    const leg = EARTH.Inverse(start.lat, start.lon, end.lat, end.lon);
    const isFull = leg.s12! >= LONGEST || end.time - start.time >= 1000 * SLOWEST || high - low >= STEEPEST;
    if (end.isBetween && !isFull) continue;

    const reach = (horizontalMargin + PADDING) / Math.cos(Math.PI / 8);
    const corners = (fix: Fix, azimuth: number) =>
      CORNERS.map((bearing) => {
        const { lat2 = 0, lon2 = 0 } = EARTH.Direct(fix.lat, fix.lon, azimuth - bearing, reach);
        return [lon2, lat2];
      });
    const thickness = verticalMargin + bend + PADDING;
    extents.push({
      ring: [...corners(start, leg.azi1! + 180), ...corners(end, leg.azi2!)],
      bottom: Math.round(100 * (low - thickness)) / 100,
      top: Math.round(100 * (high + thickness)) / 100,
      from: start.time,
      to: end.time,
    });
    [start, low, high, bend] = [end, end.height, end.height, 0];
  }
  return extents;
}
