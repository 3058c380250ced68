// A route as an autopilot flies it: a take-off, waypoints with speeds and waits, and a landing.

import type { Reference } from '../../../api/ground.js';
import { GridError } from '../../../error.js';
import { forEachPaced, liftsAt, metresBetween, type Fix } from '../profile.js';
import { SAME, straightLegs, type Job } from './job.js';

/** Metres. It is the least that DJI takes. */
const LEAST_CLIMB = 1.2;
/** Metres above the ground within which a descent ends in a landing. */
const TOUCHDOWN = 2;
const MOST_WAYPOINTS = 65_535;

export interface Stop extends Fix {
  /** Seconds. */
  wait: number;
  /** Metres a second, with which the aircraft leaves it. */
  speed: number;
}

export interface Mission {
  /** The foot of a vertical first leg. The first waypoint is straight above it. */
  takeOff?: Stop;
  waypoints: Stop[];
  /** Straight below the last waypoint. */
  landing?: Stop;
}

export async function missionOf(job: Job, reference: Reference, topSpeed: number): Promise<Mission> {
  const stops: Stop[] = [];
  const speed = job.options.speed ?? 10;
  if (speed > topSpeed) throw tooFast('invalid-option', `speed is ${speed}`, speed, topSpeed);
  await forEachPaced(await straightLegs(job, reference), job.pacer, (fix) => {
    const last = stops.at(-1);
    if (last) {
      const [run, rise] = [metresBetween(last, fix), Math.abs(fix.height - last.height)];
      const seconds = job.isTimed ? (fix.time - last.time) / 1000 - last.wait : 0;
      if (Math.hypot(run, rise) < SAME) return (last.wait += seconds);
      if (job.isTimed) last.speed = speedOf(run, rise, seconds, topSpeed);
    }
    return stops.push({ ...fix, wait: 0, speed: last?.speed ?? speed });
  });
  if (stops.length < 2)
    throw new GridError('invalid-route', 'The route stays in one place, and a mission cannot.', {
      problem: 'too-few',
      count: stops.length,
      least: 2,
    });
  if (stops.length > MOST_WAYPOINTS) {
    throw new GridError(
      'too-large',
      `The route needs ${stops.length} waypoints, and a mission holds ${MOST_WAYPOINTS}.`,
      { what: 'positions', limit: MOST_WAYPOINTS, count: stops.length },
    );
  }

  const takeOff = stops.length > 2 && isBelow(stops[0], stops[1]) ? stops.shift() : undefined;
  if (takeOff && takeOff.wait > 0) {
    throw new GridError('invalid-route', 'A mission cannot wait before its take-off. Start the route when it leaves.', {
      problem: 'waits-on-ground',
      value: takeOff.wait,
    });
  }
  const end = stops.at(-1)!;
  const lands = stops.length > 2 && isBelow(end, stops.at(-2)!) && (await isOnGround(end, takeOff, reference, job));
  return { takeOff, landing: lands ? stops.pop() : undefined, waypoints: stops };
}

/** Along the slope. A leg that is too fast only for its slope is flown a little slower. */
function speedOf(run: number, rise: number, seconds: number, topSpeed: number): number {
  // Times are whole milliseconds, which a short leg's speed shows.
  const asked = Math.max(run, rise) / (seconds + 0.002);
  if (asked <= 1.001 * topSpeed) return Math.min(Number((Math.hypot(run, rise) / seconds).toPrecision(6)), topSpeed);
  throw tooFast('invalid-route', `The route's times ask for ${asked.toFixed(1)} m/s`, asked, topSpeed);
}

function tooFast(code: string, cause: string, value: number, most: number): GridError {
  const details = { problem: 'out-of-range', name: 'speed', value, least: 0, most };
  return new GridError(code, `${cause}, and the format holds ${most} m/s.`, details);
}

function isBelow(foot: Fix, top: Fix): boolean {
  return top.height - foot.height >= LEAST_CLIMB && metresBetween(foot, top) < SAME;
}

/** Without a model, the ground is known only as the height of the take-off point. */
async function isOnGround(end: Fix, takeOff: Fix | undefined, reference: Reference, job: Job): Promise<boolean> {
  const ground = job.heights.hasGround ? (await liftsAt([end], 'ground', reference, job))[0] : takeOff?.height;
  return ground !== undefined && Math.abs(end.height - ground) <= TOUCHDOWN;
}

/** In these files, a take-off point at a height of 0 is one whose height is not known. */
export function knownHeight({ height }: Fix): number {
  return Math.abs(height) < 0.001 ? 0.001 : height;
}
