import { checkedReference } from '../../../airspace/heights.js';
import { toMilliseconds } from '../../../airspace/time.js';
import type { RouteFormat, WriteRouteOptions } from '../../../api/flight-plans.js';
import type { Route } from '../../../api/routes.js';
import { checkPosition } from '../../../check.js';
import { GridError, shown } from '../../../error.js';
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
    throw new GridError(
      'invalid-option',
      `The format is ${shown(format)}, and must be one of ${Object.keys(WRITERS).join(', ')}.`,
    );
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
  const invalid = (message: string) => new GridError('invalid-route', message);
  checkedReference(route.reference, 'The route');
  if (!Array.isArray(positions) || positions.length < 2) throw invalid('A route needs a list of 2 positions or more.');
  if (times != null && (!Array.isArray(times) || times.length !== positions.length)) {
    throw invalid(`times must have one time for each of the ${positions.length} positions.`);
  }
  if (name != null && typeof name !== 'string') throw invalid(`name is ${shown(name)}, and must be text.`);
  const trait = TRAITS.find((each) => !(Number.isFinite(route[each] ?? 0) && (route[each] ?? 0) >= 0));
  if (trait) throw invalid(`${trait} is ${shown(route[trait])}, and must be a number, 0 or more.`);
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
