// Flies a list of MAVLink mission items, as QGroundControl and Mission Planner save them.

import { GridError } from '../../../error.js';
import { inSteps } from '../../../runtime/steps.js';
import type { Work } from '../../work.js';
import { Command, Frame } from '../mavlink.js';
import type { Place } from '../profile.js';
import { above, checkWaypointCount, invalidFile, levelWith, returnHome } from './flight.js';
import type { Defaults, Flight, Height, Home, Waypoint } from './flight.js';

export interface Item {
  /** For messages, such as "Line 4". */
  name: string;
  /** By which a jump names it. */
  id: number;
  frame: number;
  command: number;
  /** The four parameters, and then latitude, longitude and altitude. NaN for those left open. */
  params: number[];
}

export interface Mission {
  items: Item[];
  /** Latitude, longitude and height above sea level. Zeros stand for what is not known. */
  home: number[];
  speed?: number;
  /** It takes off and lands on a slope. */
  isFixedWing?: boolean;
  /** ArduPilot's multirotors take off where they stand, and keep their height for an altitude of 0. */
  isArduPilot: boolean;
}

const REFERENCES = new Map<number, Height['reference']>([
  [Frame.seaLevel, 'msl'],
  [Frame.seaLevelInt, 'msl'],
  [Frame.home, 'takeOff'],
  [Frame.homeInt, 'takeOff'],
  [Frame.terrain, 'ground'],
  [Frame.terrainInt, 'ground'],
]);
const { waypoint, splineWaypoint, loiterUnlimited, loiterTurns, loiterTime, loiterToAltitude } = Command;
const WAYPOINTS = [waypoint, splineWaypoint, loiterUnlimited, loiterTurns, loiterTime, loiterToAltitude];
/** Commands below this one move the aircraft, but for NAV_ROI. */
const [NAV_LAST, NAV_ROI] = [95, 80];
/** DO_SET_HOME, DO_REPOSITION, DO_CHANGE_ALTITUDE, DO_JUMP_TAG, and ArduPilot's scripted and attitude flight. */
const OTHER_MOVES = [179, 192, 186, 601, 42702, 42703];

export function* readMission(mission: Mission, defaults: Defaults): Work<Flight[]> {
  const { items, home: planned } = mission;
  const home: Home = {
    place: placeOf(planned) ?? defaults.home,
    height: planned[2] ? { height: planned[2], reference: 'msl' } : undefined,
  };
  const pilot = new Pilot(mission, home.place, defaults.returnHeight);
  const indexes = new Map<unknown, number>();
  yield* inSteps(items.length, (index) => indexes.set(items[index].id, index));
  const jumps = new Map<Item, number>();
  for (let next = 0, steps = 0; next < items.length && !pilot.hasEnded; yield) {
    const item = items[next++];
    checkWaypointCount(++steps);
    if (item.command !== Command.jump) {
      pilot.obey(item);
      continue;
    }
    const [[target, repeats], done] = [item.params, jumps.get(item) ?? 0];
    if (!indexes.has(target))
      throw invalidFile(`${item.name} jumps to item ${target}, which the mission lacks.`, {
        problem: 'bad-value',
        name: item.name,
        value: target,
      });
    jumps.set(item, done + 1);
    // A second round of an endless loop has all of its legs.
    if (repeats < 0 && done > 0) pilot.end(Infinity);
    else if (repeats < 0 || done < repeats) next = indexes.get(target)!;
  }
  return pilot.waypoints.length > 0 ? [{ waypoints: pilot.waypoints, home }] : [];
}

function placeOf([lat, lon]: number[]): Place | undefined {
  return lat || lon ? { lon, lat } : undefined;
}

class Pilot {
  readonly waypoints: Waypoint[] = [];
  hasEnded = false;
  #speed: number | undefined;
  #isFlying = false;
  /** Seconds on the ground before the first waypoint. */
  #delay = 0;

  constructor(
    private readonly mission: Mission,
    private readonly home: Place | undefined,
    private readonly returnHeight: number | undefined,
  ) {
    this.#speed = mission.speed;
  }

  obey(item: Item): void {
    const { command, params } = item;
    const last = this.waypoints.at(-1);
    if (WAYPOINTS.includes(command)) this.#flyTo(item);
    else if (command === Command.takeOff || command === Command.vtolTakeOff) this.#takeOff(item);
    else if (command === Command.land || command === Command.vtolLand) this.#land(item);
    else if (command === Command.delay) this.#wait(params[0] < 0 ? Infinity : params[0] || 0);
    else if (command === Command.changeSpeed) {
      // Its types 2 and 3 are the rates of climb and descent, and a speed of -2 is the default.
      if (!(params[0] > 1))
        this.#speed = params[1] > 0 ? params[1] : params[1] === -2 ? this.mission.speed : this.#speed;
    } else if (command === Command.returnToLaunch) {
      if (last && this.home && this.#isFlying) this.#add(...returnHome(last, this.home, this.returnHeight));
      this.end(0);
    } else if ((command < NAV_LAST && command !== NAV_ROI) || OTHER_MOVES.includes(command)) {
      const cause = `${item.name} is the command ${command}, whose path cannot be told from the file.`;
      throw new GridError('unsupported-format', `${cause} Put waypoints in its place.`, {
        problem: 'unknown-path',
        name: item.name,
        value: command,
      });
    }
  }

  end(wait: number): void {
    this.#wait(wait);
    this.hasEnded = true;
  }

  #flyTo(item: Item): void {
    const { command, params } = item;
    const target = this.#targetOf(item, placeOf(params.slice(4)));
    if (!target) return;
    if (command === splineWaypoint) target.turn = Infinity;
    if (command === loiterTurns) target.laps = params[0] || 0;
    const radius = command === loiterToAltitude ? params[1] : command === waypoint || target.turn ? 0 : params[2];
    target.radius = Math.abs(radius) || 0;
    this.#leaveGround(target, this.mission.isFixedWing);
    const last = this.waypoints.at(-1);
    // A spline bends at both of its ends, and a loiter changes height only once it is there.
    if (last && target.turn) last.turn = Infinity;
    if (last && command === loiterToAltitude) this.#add(levelWith(last, target));
    this.#add(target);
    if (command === loiterUnlimited) this.end(Infinity);
    else if (command !== loiterTurns && command !== loiterToAltitude) this.#wait(params[0] || 0);
  }

  #takeOff(item: Item): void {
    const isOnSlope = this.mission.isFixedWing && item.command === Command.takeOff;
    const stated = placeOf(item.params.slice(4));
    const here = this.waypoints.at(-1) ?? this.home ?? stated;
    const target = this.#targetOf(item, this.mission.isArduPilot && !isOnSlope ? here : stated);
    if (!target) return;
    this.#leaveGround(target, isOnSlope, here);
    this.#add(target);
  }

  #land(item: Item): void {
    const last = this.waypoints.at(-1);
    if (!last || !this.#isFlying) return;
    const { lon, lat } = placeOf(item.params.slice(4)) ?? last;
    if (!this.mission.isFixedWing || item.command === Command.vtolLand) this.#add(levelWith(last, { lon, lat }));
    // Apps leave the altitude at 0, or at that of the approach.
    const [height, reference] = [item.params[6], REFERENCES.get(item.frame)];
    const stated = reference === 'msl' && height ? { height, reference } : undefined;
    this.#add(above({ lon, lat }, 0, { isLanding: true, ...stated }));
    this.#isFlying = false;
  }

  /** Undefined if it is where the aircraft stands, and that is not known. */
  #targetOf({ name, frame, params }: Item, place: Place | undefined): Waypoint | undefined {
    const [last, height, reference] = [this.waypoints.at(-1), params[6], REFERENCES.get(frame)];
    if (!reference) {
      throw new GridError(
        'unsupported-format',
        `${name} has the frame ${frame}, which is not one of places on Earth.`,
        { problem: 'unknown-path', name, value: frame },
      );
    }
    place ??= last ?? this.home;
    if (!place) return undefined;
    const keepsHeight = Number.isNaN(height) || (height === 0 && this.mission.isArduPilot);
    if (keepsHeight && last) return levelWith(last, place, { isImplied: false });
    if (Number.isNaN(height))
      throw invalidFile(`${name} has no altitude.`, { problem: 'missing', name: 'altitude', item: name });
    return { lon: place.lon, lat: place.lat, height, reference };
  }

  #leaveGround(target: Waypoint, isOnSlope = false, here = this.waypoints.at(-1) ?? this.home): void {
    if (this.#isFlying) return;
    this.#isFlying = true;
    if (!here) return;
    if (this.waypoints.length === 0) this.#add(above(here, 0, { wait: this.#delay }));
    if (isOnSlope) return;
    const { height, reference, atLeast } = target;
    this.#add(above(here, height, { reference, atLeast }));
  }

  #wait(seconds: number): void {
    const last = this.waypoints.at(-1);
    if (last) last.wait = (last.wait ?? 0) + seconds;
    else this.#delay += seconds;
  }

  #add(...waypoints: Waypoint[]): void {
    for (const each of waypoints) this.waypoints.push(Object.assign(each, { speed: this.#speed }));
  }
}
