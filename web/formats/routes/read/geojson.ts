// The lines of GeoJSON. RFC 7946 has heights above the ellipsoid, but few files do, so the reference must be named.

import type { Datum } from '../../../api/files.js';
import { inSteps } from '../../../runtime/steps.js';
import type { Coordinates } from '../../coordinates.js';
import { checkCrs } from '../../datum.js';
import { Fields, isObject, type JsonObject } from '../../fields.js';
import type { Work } from '../../work.js';
import { numberOf, type Flight } from './flight.js';
import { statedHeights } from './heights.js';
import { flightAlong } from './line.js';

const DEEPEST = 6;

export function* readGeoJsonLines(document: unknown, datum: Datum | undefined, packed?: Coordinates): Work<Flight[]> {
  const flights: Flight[] = [];

  function* visit(object: unknown, outer: JsonObject, depth: number): Work {
    if (Array.isArray(object) && depth < DEEPEST) for (const item of object) yield* visit(item, outer, depth + 1);
    if (!isObject(object)) return yield;
    checkCrs(object.crs, datum);
    const { type } = object;
    const isLine = type === 'LineString' || type === 'MultiLineString';
    const isPacked = isLine && packed && typeof object.coordinates === 'number';
    const coordinates = isPacked ? yield* packed.unpackInSteps(object.coordinates as number) : object.coordinates;
    const properties = isObject(object.properties) && !object.features ? object.properties : outer;
    if (type === 'LineString') flights.push(yield* flightOf(coordinates, properties));
    else if (type === 'MultiLineString') {
      const lines: unknown[] = Array.isArray(coordinates) ? coordinates : [coordinates];
      const times = timesOf(properties);
      for (const [index, line] of lines.entries()) {
        const own: unknown = Array.isArray(times) && Array.isArray(times[0]) ? times[index] : times;
        flights.push(yield* flightOf(line, properties, own));
      }
    } else if (depth < DEEPEST)
      yield* visit(object.features ?? object.geometries ?? object.geometry, properties, depth + 1);
  }
  yield* visit(document, {}, 0);
  return flights;
}

/** Under that name, or where converters from GPX put them. */
function timesOf({ times, coordTimes, coordinateProperties }: JsonObject): unknown {
  return times ?? coordTimes ?? (isObject(coordinateProperties) ? coordinateProperties.times : undefined);
}

function* flightOf(line: unknown, properties: JsonObject, times = timesOf(properties)): Work<Flight> {
  // As `writeRoute` keeps them, beside coordinates that are above the ellipsoid.
  const { heights, heightsReference } = properties;
  const hasOwn = Array.isArray(heights) && Array.isArray(line) && heights.length === line.length && heightsReference;
  const { reference, scale } = statedHeights(new Fields(hasOwn ? { reference: heightsReference } : properties));
  const flight = yield* flightAlong(line, reference, properties, times);
  yield* inSteps(flight.waypoints.length, (i) => {
    const waypoint = flight.waypoints[i];
    waypoint.height = hasOwn ? numberOf(heights[i], 'One of the heights') : (scale ?? 1) * waypoint.height;
  });
  return flight;
}
