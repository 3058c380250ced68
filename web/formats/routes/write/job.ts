// What every writer of routes is given.

import type { WriteRouteOptions } from '../../../api/flight-plans.js';
import type { Reference } from '../../../api/ground.js';
import type { Conflict, Route } from '../../../api/routes.js';
import { forEachPaced, profileOf, simplified, type Fix, type HeightContext } from '../profile.js';
import type { ReadContext } from '../read/index.js';

/** Metres within which two places are one. */
export const SAME = 0.01;

export interface Job extends HeightContext {
  /** Without its positions and times, which are in `fixes`. */
  route: Omit<Route, 'positions' | 'times'>;
  fixes: Fix[];
  isTimed: boolean;
  options: WriteRouteOptions;
  /** Metres by which straight legs may miss the route's, in height. */
  tolerance: number;
  /** Metres by which the route is moved up, so far along it. A take-off and a landing stay on the ground. */
  liftAt?: (distance: number) => number;
}

export interface WriteContext extends ReadContext {
  check(route: Route): Promise<Conflict[]>;
}

export type Writer = (job: Job) => Promise<Blob>;

/** The route as straight legs, measured from `target`. */
export async function straightLegs(job: Job, target: Reference): Promise<Fix[]> {
  const profile = await profileOf(job.fixes, job.route.reference, target, job);
  const { liftAt } = job;
  const isFoot = (end: Fix, next: Fix) => Math.abs(end.distance! - next.distance!) < SAME && end.height < next.height;
  const [first, end] = [+isFoot(profile[0], profile[1]), profile.length - +isFoot(profile.at(-1)!, profile.at(-2)!)];
  if (liftAt) await forEachPaced(profile.slice(first, end), job.pacer, (fix) => (fix.height += liftAt(fix.distance!)));
  return job.pacer.run(simplified(profile, job.tolerance));
}

/** In RFC 3339. */
export function timeOf({ time }: Pick<Fix, 'time'>): string {
  return new Date(Math.round(time)).toISOString();
}

/** Above the surface that the route follows, without the noise of adding that surface and taking it away. */
export function ownHeight(height: number, surface: number): number {
  return Number((height - surface).toFixed(9));
}
