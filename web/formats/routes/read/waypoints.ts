// Mission Planner's .waypoints.

import { parseWaypoints } from '../../waypoints-file.js';
import type { Work } from '../../work.js';
import { Command, Frame } from '../mavlink.js';
import type { Defaults, Flight } from './flight.js';
import { readMission, type Item } from './mission.js';

/** The first row is home, unless it is plainly an item to fly, as in the files that are written for PX4. */
export function* readWaypoints(text: string, defaults: Defaults): Work<Flight[]> {
  const items: Item[] = [];
  for (const { line, ...item } of yield* parseWaypoints(text)) {
    yield void items.push({ ...item, name: `Line ${line}`, id: items.length });
  }
  const { command, frame, params } = items[0] ?? {};
  const isAboveSea = frame === Frame.seaLevel || frame === Frame.seaLevelInt;
  const isHome = command === 0 || (command === Command.waypoint && (isAboveSea || params[6] === 0));
  const home = isHome ? [params[4], params[5], isAboveSea ? params[6] : 0] : [];
  return yield* readMission({ items: items.slice(isHome ? 1 : 0), home, isArduPilot: isHome }, defaults);
}
