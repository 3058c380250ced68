// QGroundControl's .plan.

import { GridError, shown } from '../../../error.js';
import { isObject, type JsonObject } from '../../fields.js';
import type { Work } from '../../work.js';
import { invalidFile, numberOf, type Defaults, type Flight } from './flight.js';
import { readMission, type Item } from './mission.js';

/** MAV_AUTOPILOT and MAV_TYPE. */
const [ARDUPILOT, FIXED_WING] = [3, 1];
const isVtol = (type: number) => type >= 19 && type <= 25;

export function* readPlan({ mission }: JsonObject, defaults: Defaults): Work<Flight[]> {
  if (!isObject(mission) || !Array.isArray(mission.items))
    throw invalidFile('The plan has no list of mission items.', { problem: 'missing', name: 'items' });
  const items: Item[] = [];
  for (const [index, item] of (mission.items as unknown[]).entries()) {
    const name = `Item ${index + 1}`;
    for (const simple of simpleItemsOf(item, name)) yield void items.push(itemOf(simple, name));
  }
  const type = numberOf(mission.vehicleType, 'vehicleType');
  const speedName = type === FIXED_WING || isVtol(type) ? 'cruiseSpeed' : 'hoverSpeed';
  const { plannedHomePosition: home = [] } = mission;
  return yield* readMission(
    {
      items,
      home: numbersOf(home, 'plannedHomePosition'),
      speed: numberOf(mission[speedName], speedName) || undefined,
      isFixedWing: type === FIXED_WING,
      isArduPilot: mission.firmwareType === ARDUPILOT,
    },
    defaults,
  );
}

/** Surveys and corridor scans are saved with their waypoints. The other patterns are laid out only by the app. */
function simpleItemsOf(item: unknown, name: string): unknown[] {
  if (!isObject(item) || item.type !== 'ComplexItem') return [item];
  const transects = item.TransectStyleComplexItem;
  if (isObject(transects) && Array.isArray(transects.Items) && transects.Items.length > 0) return transects.Items;
  const cause = `${name} is a ${shown(item.complexItemType)}, whose waypoints the file does not hold.`;
  throw new GridError('unsupported-format', `${cause} Download the mission from the vehicle, and save that.`, {
    problem: 'unknown-path',
    name,
    value: item.complexItemType,
  });
}

/** Older files have the position apart from the parameters. */
function itemOf(item: unknown, name: string): Item {
  const { command, frame, params, coordinate = [], doJumpId } = isObject(item) ? item : ({} as JsonObject);
  const numbers = [params, coordinate].flatMap((list) => numbersOf(list, `The params of ${name.toLowerCase()}`));
  if (typeof command !== 'number' || typeof frame !== 'number' || numbers.length !== 7) {
    throw invalidFile(`${name} needs a command, a frame and 7 params.`, {
      problem: 'bad-value',
      name: name,
      value: item,
    });
  }
  return { name, id: doJumpId as number, frame, command, params: numbers };
}

function numbersOf(list: unknown, name: string): number[] {
  if (Array.isArray(list) && list.length <= 7) return list.map((value) => numberOf(value, `One of ${name}`));
  throw invalidFile(`${name} must be a short list of numbers, not ${shown(list)}.`, {
    problem: 'bad-value',
    name: name,
    value: list,
  });
}
