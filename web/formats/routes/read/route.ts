// From a flight as a file gives it to a route with one reference.

import type { Datum } from '../../../api/files.js';
import type { Reference } from '../../../api/ground.js';
import type { Route } from '../../../api/routes.js';
import { GridError } from '../../../error.js';
import { mapped } from '../../../runtime/steps.js';
import { positionToWgs84 } from '../../datum.js';
import { forEachPaced, liftsAt, profileOf, simplified, stepBetween } from '../profile.js';
import type { Fix, HeightContext, Place } from '../profile.js';
import { checkWaypointCount, TRAITS, type Flight, type Height, type Waypoint } from './flight.js';
import { marginsOf, timed, type Timing } from './motion.js';

/** Metres by which straight legs may miss one that follows the ground. */
const TOLERANCE = 0.1;
const HIGHEST = 1e7;

export interface Settings extends Timing {
  reference?: Reference;
  datum?: Datum;
  takeOff?: Height;
  height?: Height;
}

export async function routeOf(flight: Flight, settings: Settings, context: HeightContext): Promise<Route> {
  const { waypoints, name } = flight;
  const { pacer } = context;
  checkWaypointCount(waypoints.length);
  await forEachPaced(waypoints, pacer, (waypoint, index) => complete(waypoint, index, flight, settings));
  const reference = await commonReference(flight, settings, context);
  const followsGround = await pacer.run(mapped(waypoints, isAlongGround));
  await measureFrom(reference, waypoints, context);

  const margins = await pacer.run(marginsOf(waypoints));
  const legs = await pacer.run(timed(waypoints, settings));
  const route = { positions: [] as [number, number, number][], times: [] as Date[] };
  let last: Fix | undefined;
  const add = (fix: Fix) => {
    checkWaypointCount(route.positions.push([fix.lon, fix.lat, fix.height]));
    if (!Number.isNaN(fix.time)) route.times.push(new Date(Math.round(fix.time)));
    last = fix;
  };
  const isUneven =
    reference !== 'ground' && followsGround.includes(true) && stepBetween('ground', reference, context) < Infinity;
  for (const [index, fixes] of legs.entries()) {
    if (isUneven && last && fixes.length > 0 && followsGround[index]) {
      const between = await alongGround(last, fixes[0], reference, context);
      if (between.length > 0) margins.isApproximate = true;
      await forEachPaced(between, pacer, add);
    }
    fixes.forEach(add);
    if (index % 64 === 0) await pacer.yieldIfDue();
  }
  if (route.positions.length < 2)
    throw new GridError('invalid-route', 'A route needs 2 positions or more.', {
      problem: 'too-few',
      count: route.positions.length,
      least: 2,
    });

  const traits: Partial<Route> = {};
  const widening = {
    horizontalMargin: margins.horizontal,
    verticalMargin: margins.vertical + (margins.isApproximate ? TOLERANCE : 0),
  };
  for (const trait of TRAITS) {
    const value = flight[trait] ?? (Reflect.get(widening, trait) as number | undefined);
    if (value || flight[trait] === 0) traits[trait] = value;
  }
  const { positions, times } = route;
  return { ...(name && { name }), positions, reference, ...(times.length > 0 && { times }), ...traits };
}

/** Puts it on WGS 84, and gives it what the caller knows and the file does not. */
function complete(waypoint: Waypoint, index: number, flight: Flight, settings: Settings): void {
  const { lon, lat } = waypoint;
  if (!(lon >= -180 && lon <= 360 && Math.abs(lat) <= 90)) {
    throw new GridError(
      'invalid-position',
      `Position ${index}, longitude ${lon} and latitude ${lat}, is not on Earth.`,
      { index, value: [lon, lat] },
    );
  }
  [waypoint.lon, waypoint.lat] = positionToWgs84(lon > 180 ? lon - 360 : lon, lat, flight.datum ?? settings.datum);
  if (waypoint.atLeast && waypoint.height === -Infinity) return;
  if (Math.abs(waypoint.height) > HIGHEST) {
    throw new GridError(
      'invalid-height',
      `Position ${index} has a height of ${waypoint.height} m, at which nothing flies.`,
      { index, value: waypoint.height },
    );
  }
  if (Number.isNaN(waypoint.height)) {
    const cure = "Pass the option height, such as { height: 100, reference: 'ground' }.";
    if (!settings.height)
      throw new GridError('missing-limit', `Position ${index} has no height, or is clamped to the ground. ${cure}`, {
        option: 'height',
        index,
      });
    Object.assign(waypoint, settings.height);
  }
  waypoint.reference ??= settings.reference ?? flight.customaryReference;
  if (waypoint.reference) return;
  const cure = "Pass the option reference: 'ground', 'msl' or 'ellipsoid'.";
  throw new GridError('missing-reference', `The file does not say what its heights are measured from. ${cure}`, {
    option: 'reference',
  });
}

/** That of the file's own waypoints, where they agree. It leaves none measured from the take-off point. */
async function commonReference(
  { waypoints, home }: Flight,
  settings: Settings,
  context: HeightContext,
): Promise<Reference> {
  const { hasGround } = context.heights;
  const [references, relative] = [new Set<Height['reference']>(), [] as Waypoint[]];
  let keepsToGround = true;
  await forEachPaced(waypoints, context.pacer, (each, i) => {
    if (!each.isImplied && each.reference) references.add(each.reference);
    keepsToGround &&= isAlongGround(each) || (isVertical(waypoints[i - 1] ?? each, each) && !each.height);
  });
  // A route above the ground follows it on every leg, and can leave it and land on it without a model.
  const isAboveGround = references.size === 1 && references.has('ground') && keepsToGround;
  await forEachPaced(waypoints, context.pacer, (waypoint) => {
    const isOnGround = isAboveGround ? waypoint.reference === 'takeOff' : waypoint.isLanding && hasGround;
    if (isOnGround) Object.assign(waypoint, { height: 0, reference: 'ground' });
    else if (waypoint.reference === 'takeOff') relative.push(waypoint);
  });
  if (isAboveGround) return 'ground';

  const takeOff = relative.length > 0 ? (home?.height ?? settings.takeOff) : undefined;
  const fixed =
    [...references, takeOff?.reference].find((each) => each === 'msl' || each === 'ellipsoid') ?? 'ellipsoid';
  if (relative.length === 0) return fixed;
  if (!takeOff || !(Math.abs(takeOff.height) < HIGHEST)) {
    const cure =
      "Pass the option takeOff, such as { height: 35, reference: 'msl' }, or { height: 0, reference: 'ground' }.";
    throw new GridError(
      'missing-reference',
      `The route depends on the height of the take-off point, which the file lacks. ${cure}`,
      { option: 'takeOff' },
    );
  }
  if (
    takeOff.reference === 'ground' &&
    !home?.place &&
    context.heights.constantOf('ground') === undefined &&
    hasGround
  ) {
    throw new GridError(
      'missing-reference',
      'The file does not say where the take-off point is. Pass the option home.',
      { option: 'home' },
    );
  }
  const place = waypoints[0].reference === 'takeOff' || !home?.place ? waypoints[0] : home.place;
  const [lift] = await liftsAt([place], takeOff.reference as Reference, fixed, context);
  await forEachPaced(relative, context.pacer, (each) => {
    each.height += takeOff.height + lift;
    each.reference = fixed;
  });
  return fixed;
}

function isAlongGround({ reference, isStraight, atLeast }: Waypoint): boolean {
  return reference === 'ground' && !isStraight && !atLeast;
}

function isVertical(from: Place, to: Place): boolean {
  return from.lon === to.lon && from.lat === to.lat;
}

async function measureFrom(target: Reference, waypoints: Waypoint[], context: HeightContext): Promise<void> {
  for (const reference of ['ellipsoid', 'msl', 'ground'] as const) {
    if (reference === target) continue;
    const own: Waypoint[] = [];
    await forEachPaced(waypoints, context.pacer, (each) => each.reference === reference && own.push(each));
    const lifts = await liftsAt(own, reference, target, context);
    await forEachPaced(own, context.pacer, (each, i) => (each.height += lifts[i]));
  }
  await forEachPaced(waypoints, context.pacer, (each, i) => {
    if (each.atLeast) each.height = Math.max(each.height, each.atLeast.height);
    // Without a model, the ground may well be below the take-off point. No landing goes up.
    if (each.isLanding && !context.heights.hasGround && isVertical(waypoints[i - 1], each))
      each.height = Math.min(each.height, waypoints[i - 1].height);
  });
}

/** The fixes between the ends of a leg that follows the ground. */
async function alongGround(from: Fix, to: Fix, reference: Reference, context: HeightContext): Promise<Fix[]> {
  const lifts = await liftsAt([from, to], reference, 'ground', context);
  const ends = [from, to].map((fix, i) => ({ ...fix, height: fix.height + lifts[i] }));
  const profile = await profileOf(ends, 'ground', reference, context);
  return (await context.pacer.run(simplified(profile, TOLERANCE))).slice(1, -1);
}
