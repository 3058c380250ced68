import { checkedReference } from '../../../airspace/heights.js';
import { ROUTE_FIELDS, timesOf } from '../../../airspace/route.js';
import { toMilliseconds } from '../../../airspace/time.js';
import type { RouteFormat, WriteRouteOptions } from '../../../api/flight-plans.js';
import type { Route } from '../../../api/routes.js';
import { checkOptions, checkPosition } from '../../../check.js';
import { badValue, GridError, shown } from '../../../error.js';
import { missingFile } from '../../../runtime/faults.js';
import { checkRate } from '../options.js';
import { forEachPaced, type Fix } from '../profile.js';
import { checkWaypointCount, TRAITS } from '../read/flight.js';
import type { Job, WriteContext, Writer } from './job.js';

const WRITERS: Record<RouteFormat, () => Promise<Writer>> = {
  wpml: async () => (await import('./wpml.js')).writeWpml,
  qgc: async () => (await import('./qgc.js')).writePlan,
  f3548: async () => (await import('./f3548.js')).writeExtents,
  kml: async () => (await import('./kml.js')).writeKml,
  geojson: async () => (await import('./geojson.js')).writeGeoJson,
};

/** Metres. */
const TOLERANCE = 0.5;

export async function writeRoute(
  route: Route,
  format: RouteFormat,
  options: WriteRouteOptions,
  context: WriteContext,
): Promise<Blob> {
  if (!Object.hasOwn(WRITERS, format)) {
    throw badValue('format', format, `one of ${Object.keys(WRITERS).join(', ')}`);
  }
  checkRate(options.speed, 'speed');
  const job = await jobOf(route, options, context);
  const write = await WRITERS[format]().catch(missingFile);
  const isExact = format === 'geojson' || format === 'f3548' || (format === 'kml' && route.reference !== 'ellipsoid');
  const checked = isExact ? undefined : await import('./checked.js').catch(missingFile);
  const file = await (checked ? checked.writeChecked(route, job, write, context) : write(job));
  options.onProgress?.(1, 1);
  return file;
}

async function jobOf(route: Route, options: WriteRouteOptions, { heights, pacer }: WriteContext): Promise<Job> {
  const { positions, times, name } = route;

  checkOptions(route, ROUTE_FIELDS, 'The route');
  checkedReference(route.reference, 'The route');
  if (!Array.isArray(positions) || positions.length < 2) {
    const details = { problem: 'too-few', count: positions?.length, least: 2 };
    throw new GridError('invalid-route', 'A route needs a list of 2 positions or more.', details);
  }
  timesOf(route, 0, 0);
  if (name != null && typeof name !== 'string') throw badValue('name', name, 'text', 'invalid-route');
  const trait = TRAITS.find((each) => !(Number.isFinite(route[each] ?? 0) && (route[each] ?? 0) >= 0));
  if (trait) throw badValue(trait, route[trait], 'a number, 0 or more', 'invalid-route');
  checkWaypointCount(positions.length);

  const fixes: Fix[] = [];
  await forEachPaced(route.positions, pacer, (position, index) => {
    checkPosition(position);
    const { 0: lon, 1: lat, 2: height = NaN } = position;
    if (!(Math.abs(lon) <= 180 && Math.abs(lat) <= 90 && Number.isFinite(height))) {
      throw new GridError(
        'invalid-position',
        `Position ${index}, ${shown(position)}, is not on Earth, or has no height.`,
        { index, value: position },
      );
    }
    const time = route.times ? toMilliseconds(route.times[index], `Time ${index}`) : NaN;
    if (time < fixes[index - 1]?.time)
      throw new GridError('invalid-time', `Time ${index} is earlier than time ${index - 1}.`, {
        problem: 'out-of-order',
        index,
      });
    fixes.push({ lon, lat, height, time });
  });
  return {
    route: { ...route, name: name ?? undefined },
    fixes,
    isTimed: times != null,
    options,
    tolerance: TOLERANCE,
    heights,
    pacer,
  };
}
