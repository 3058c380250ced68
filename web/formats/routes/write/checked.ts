// Writes a route in a format that cannot hold it as it is. The file is read back and checked before it is given out.

import type { Conflict, Route } from '../../../api/routes.js';
import { GridError, shown } from '../../../error.js';
import { stepBetween } from '../profile.js';
import { readRoutes } from '../read/index.js';
import type { Job, WriteContext, Writer } from './job.js';

/** Metres, after the first attempt. */
const CLOSE_TOLERANCE = 0.1;
/** Metres, in the order in which they are tried. */
const LIFTS = [0, ...[0.5, 1, 2, 4, 7, 10].flatMap((lift) => [lift, -lift])];
const MOST_ATTEMPTS = 24;

/** The first file whose route, with the same margins, has no conflict that the given route lacks. */
export async function writeChecked(route: Route, job: Job, write: Writer, context: WriteContext): Promise<Blob> {
  const keyOf = ({ kind, zoneId }: Conflict) => `${kind} ${zoneId}`;
  const followsHills = route.reference === 'ground' && stepBetween('ground', 'ellipsoid', job) < Infinity;
  const lifts = new Lifts(job.heights.spacing);
  const departure = job.isTimed ? new Date(job.fixes[0].time) : undefined;
  let known: Set<string> | undefined;
  for (let attempt = 1; ; attempt++) {
    const file = await write(job);
    const [{ positions, reference, times }] = await readRoutes(file, { departure }, context);
    const conflicts = await context.check({ ...route, positions, reference, times });
    if (conflicts.length > 0) known ??= new Set((await context.check(route)).map(keyOf));
    const added = conflicts.filter((conflict) => !known!.has(keyOf(conflict)));
    if (added.length === 0) return file;
    if (attempt > 1 && !(followsHills && attempt < MOST_ATTEMPTS && lifts.avoid(added))) throw refusalOf(added[0]);
    job = { ...job, tolerance: CLOSE_TOLERANCE, liftAt: (distance) => lifts.at(distance) };
  }
}

/**
 * How far the route is moved up or down, at stations along it. Straight legs are checked against all that the ground
 * could hide between its samples, which a route that follows the ground is not.
 */
class Lifts {
  /** For each station, a place in `LIFTS`. */
  readonly #choices = new Map<number, number>();

  constructor(private readonly spacing: number) {}

  at(distance: number): number {
    const station = Math.floor(distance / this.spacing);
    const [before, after] = [station, station + 1].map((each) => LIFTS[this.#choices.get(each) ?? 0]);
    return before + (distance / this.spacing - station) * (after - before);
  }

  /** Moves the stations around each conflict on to the next lift. False if there is none. */
  avoid(conflicts: Conflict[]): boolean {
    const tried = new Map(this.#choices);
    for (const { kind, entry, exit } of conflicts) {
      const [first, last] = [Math.floor(entry.distance / this.spacing), Math.floor(exit.distance / this.spacing) + 1];
      const stations = Array.from({ length: last + 1 - first }, (_, i) => first + i);
      const latest = stations.reduce((most, station) => Math.max(most, tried.get(station) ?? 0), 0);
      const next = LIFTS.findIndex((lift, place) => place > latest && (kind !== 'ground' || lift > 0));
      const isAlike = stations.every((station) => tried.get(station) === latest);
      if (next < 0 && isAlike) return false;
      for (const station of stations) this.#choices.set(station, isAlike || latest === 0 ? next : latest);
    }
    return true;
  }
}

function refusalOf({ kind, zoneId, entry }: Conflict): GridError {
  const faults = { ground: 'be too low', leaves: 'leave the keep-in zones', enters: `enter the zone ${shown(zoneId)}` };
  const cause = `As this format holds it, the route would ${faults[kind]}, ${Math.round(entry.distance)} m from its start.`;
  return new GridError('invalid-route', `${cause} Give it more room there.`, {
    problem: 'no-room',
    id: zoneId,
    distance: entry.distance,
  });
}
