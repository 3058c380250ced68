// The extents of an operational intent (ASTM F3548-21): volumes that together hold the aircraft with its margins.

import { GridError } from '../../../error.js';
import { blobOf, jsonOf } from '../../output.js';
import type { Work } from '../../work.js';
import { EARTH, profileOf, type Fix } from '../profile.js';
import { timeOf, type Job } from './job.js';

/** A leg is cut into volumes of about this many metres, seconds and metres of climb, so that it reserves little. */
const [LONGEST, SLOWEST, STEEPEST] = [1000, 60, 30];
const STEP = 100;
/** Metres around the margins, for what lies between samples, and so that no volume is flat. */
const PADDING = 0.5;
/** The bearings of the corners round one end of a leg: half an octagon. */
const CORNERS = [-67.5, -22.5, 22.5, 67.5];

export async function writeExtents(job: Job): Promise<Blob> {
  if (!job.isTimed)
    throw new GridError('invalid-route', 'The volumes of ASTM F3548 need times, which the route lacks.');
  const profile = await profileOf(job.fixes, job.route.reference, 'ellipsoid', job, STEP);
  return blobOf(jsonOf({ extents: await job.pacer.run(extentsOf(profile, job)) }), 'application/json', job.pacer);
}

function* extentsOf(profile: Fix[], { route }: Job): Work<object[]> {
  const { horizontalMargin = 0, verticalMargin = 0, timeMargin = 0 } = route;
  const extents: object[] = [];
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
        const { lat2: lat, lon2: lng } = EARTH.Direct(fix.lat, fix.lon, azimuth - bearing, reach);
        return { lng, lat };
      });
    const thickness = verticalMargin + bend + PADDING;
    extents.push({
      volume: {
        outline_polygon: { vertices: [...corners(start, leg.azi1! + 180), ...corners(end, leg.azi2!)] },
        altitude_lower: altitude(low - thickness),
        altitude_upper: altitude(high + thickness),
      },
      time_start: instant(Math.ceil(start.time / 1000 - timeMargin) - 1),
      time_end: instant(Math.ceil(end.time / 1000 + timeMargin)),
    });
    [start, low, high, bend] = [end, end.height, end.height, 0];
  }
  return extents;
}

function altitude(metres: number): object {
  return { value: Math.round(100 * metres) / 100, reference: 'W84', units: 'M' };
}

function instant(seconds: number): object {
  return { value: timeOf({ time: 1000 * seconds }), format: 'RFC3339' };
}
