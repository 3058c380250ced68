// A line of GeoJSON or KML, with what its properties say of the flight.

import { toMilliseconds } from '../../../airspace/time.js';
import { shown } from '../../../error.js';
import { Fields, isBlank, type JsonObject } from '../../fields.js';
import { nameOf } from '../../labels.js';
import type { Work } from '../../work.js';
import { invalidFile, numberOf, TRAITS, type Flight, type Height, type Waypoint } from './flight.js';

/** In the data of KML, `times` are one text. */
export function* flightAlong(
  positions: unknown,
  reference: Height['reference'],
  properties: JsonObject,
  times = properties.times,
): Work<Flight> {
  if (!Array.isArray(positions))
    throw invalidFile(`The coordinates of a line are ${shown(positions)}.`, {
      problem: 'bad-value',
      name: 'coordinates',
      value: positions,
    });
  if (typeof times === 'string') times = times.trim().split(/\s+/);
  if (!isBlank(times) && !(Array.isArray(times) && times.length === positions.length)) {
    throw invalidFile(`A line has ${positions.length} positions, and its times are ${shown(times)}.`, {
      problem: 'wrong-length',
      name: 'times',
      count: (times as unknown[]).length,
      expected: positions.length,
    });
  }
  const waypoints: Waypoint[] = [];
  for (const [index, position] of (positions as unknown[]).entries()) {
    const name = `Position ${index}`;
    if (!Array.isArray(position))
      throw invalidFile(`${name} is ${shown(position)}.`, { problem: 'bad-value', index, value: position });
    const [lon, lat, height] = [0, 1, 2].map((axis) => numberOf(position[axis], `A part of ${name.toLowerCase()}`));
    const time = Array.isArray(times) ? toMilliseconds(times[index] as string, `Time ${index}`) : undefined;
    yield void waypoints.push({ lon, lat, height, reference, time });
  }
  const flight: Flight = { name: nameOf(new Fields(properties)), waypoints };
  for (const trait of TRAITS) if (!isBlank(properties[trait])) flight[trait] = numberOf(properties[trait], trait);
  return flight;
}
