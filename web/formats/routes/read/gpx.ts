// GPX 1.0 and 1.1, whose heights are by custom above sea level.

import { toMilliseconds } from '../../../airspace/time.js';
import type { Work } from '../../work.js';
import type { XmlElement } from '../../xml.js';
import { numberOf, type Flight, type Waypoint } from './flight.js';

/** A flight for each route and each track. The times in a route tell when its points were made, and are left out. */
export function* readGpx(root: XmlElement): Work<Flight[]> {
  const flights: Flight[] = [];
  for (const line of root.children) {
    if (line.name !== 'rte' && line.name !== 'trk') continue;
    const waypoints: Waypoint[] = [];
    for (const point of line.findAll(`${line.name}pt`)) {
      const name = `of point ${waypoints.length + 1}`;
      const time = line.name === 'trk' ? point.textOf('time') : undefined;
      yield void waypoints.push({
        lon: numberOf(point.attribute('lon'), `The lon ${name}`),
        lat: numberOf(point.attribute('lat'), `The lat ${name}`),
        height: numberOf(point.textOf('ele'), `The ele ${name}`),
        // All of its times are UTC.
        time: time ? toMilliseconds(time.replace(/(T[\d:.]+)$/, '$1Z'), `The time ${name}`) : undefined,
      });
    }
    if (waypoints.length > 0) flights.push({ name: line.textOf('name'), waypoints, customaryReference: 'msl' });
  }
  return flights;
}
