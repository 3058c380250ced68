// Writes a route. Where the format cannot hold it as it is, the file is read back and checked before it is given out.

import { checkedReference } from '../../../airspace/heights.js';
import { toMilliseconds } from '../../../airspace/time.js';
import type { RouteFormat, WriteRouteOptions } from '../../../api/flight-plans.js';
import type { Conflict, Route } from '../../../api/routes.js';
import { checkPosition } from '../../../check.js';
import { GridError, shown } from '../../../error.js';
import { missingFile } from '../../../runtime/faults.js';
import { checkRate } from '../options.js';
import { forEachPaced, stepBetween, type Fix } from '../profile.js';
import { checkWaypointCount, TRAITS } from '../read/flight.js';
import type { ReadContext } from '../read/index.js';
import type { Job, Writer } from './job.js';

export interface WriteContext extends ReadContext {
  check(route: Route): Promise<Conflict[]>;
}

const WRITERS: Record<RouteFormat, () => Promise<Writer>> = {
  wpml: async () => (await import('./wpml.js')).writeWpml,
  qgc: async () => (await import('./qgc.js')).writePlan,
  f3548: async () => (await import('./f3548.js')).writeExtents,
  kml: async () => (await import('./kml.js')).writeKml,
  geojson: async () => (await import('./geojson.js')).writeGeoJson,
};

/** Metres. The first has the fewest waypoints. */
const TOLERANCES = [0.5, 0.05];
/** Metres. Straight legs are checked against all that the ground could hide, which a route that follows it is not. */
const LIFTS = [0.25, -0.25, 1, -1, 2, -2, 3, -3];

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
  const file = isExact ? await write(job) : await writeChecked(route, job, write, context);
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
      );
    }
    const time = route.times ? toMilliseconds(route.times[index], `Time ${index}`) : NaN;
    if (time < fixes[index - 1]?.time)
      throw new GridError('invalid-time', `Time ${index} is earlier than time ${index - 1}.`);
    fixes.push({ lon, lat, height, time });
  });
  return {
    route: { ...route, name: name ?? undefined },
    fixes,
    isTimed: times != null,
    options,
    tolerance: TOLERANCES[0],
    heights,
    pacer,
  };
}

/** The first file whose route, with the same margins, has no conflict that the given route lacks. */
async function writeChecked(route: Route, job: Job, write: Writer, context: WriteContext): Promise<Blob> {
  const { readRoutes } = await import('../read/index.js').catch(missingFile);
  const keyOf = ({ kind, zoneId }: Conflict) => `${kind} ${zoneId}`;
  let known: Set<string> | undefined;
  let first: Conflict | undefined;
  for (const attempt of attemptsAt(job)) {
    const file = await write(attempt);
    const departure = job.isTimed ? new Date(job.fixes[0].time) : undefined;
    const [{ positions, reference, times }] = await readRoutes(file, { departure }, context);
    const conflicts = await context.check({ ...route, positions, reference, times });
    if (conflicts.length > 0) known ??= new Set((await context.check(route)).map(keyOf));
    const added = conflicts.find((conflict) => !known!.has(keyOf(conflict)));
    if (!added) return file;
    first ??= added;
  }
  const { kind, zoneId, entry } = first!;
  const fault =
    kind === 'ground'
      ? 'be too low'
      : kind === 'leaves'
        ? 'leave the keep-in zones'
        : `enter the zone ${shown(zoneId)}`;
  const cause = `As this format holds it, the route would ${fault}, ${Math.round(entry.distance)} m from its start.`;
  throw new GridError('invalid-route', `${cause} Give it more room there.`);
}

function* attemptsAt(job: Job): Generator<Job> {
  for (const tolerance of TOLERANCES) yield { ...job, tolerance };
  if (job.route.reference !== 'ground' || stepBetween('ground', 'ellipsoid', job) === Infinity) return;
  for (const lift of LIFTS) {
    const fixes = job.fixes.map((fix) =>
      fix.height > 2 * Math.abs(lift) ? { ...fix, height: fix.height + lift } : fix,
    );
    yield { ...job, fixes, tolerance: Math.min(Math.abs(lift) / 5, 0.2) };
  }
}
