// The lines and tracks of KML. Those that are clamped to the ground have no heights.

import { propertiesOf } from '../../kml-properties.js';
import { parseCoordinates, referenceOfMode } from '../../kml-shapes.js';
import { datumOf } from '../../kml.js';
import type { Work } from '../../work.js';
import type { XmlElement } from '../../xml.js';
import { numberOf, type Flight } from './flight.js';
import { flightAlong } from './line.js';

export function* readKmlLines(root: XmlElement): Work<Flight[]> {
  const flights: Flight[] = [];

  function* visit(element: XmlElement, placemark: XmlElement | undefined, outerMode?: string): Work {
    if (element.name === 'Placemark') placemark = element;
    const isTrack = element.name === 'Track';
    const mode = (placemark && element.textOf('altitudeMode')) ?? outerMode;
    if (!placemark || (!isTrack && element.name !== 'LineString')) {
      for (const child of element.children) if (child.children.length > 0) yield* visit(child, placemark, mode);
      return yield;
    }
    const texts = (name: string) => element.findAll(name).map(({ text }) => text.trim());
    const positions = isTrack
      ? texts('coord').map((text) => text.split(/\s+/))
      : yield* parseCoordinates(element.textOf('coordinates') ?? '');
    const reference = referenceOfMode(mode);
    const flight = yield* flightAlong(
      positions,
      reference,
      propertiesOf(placemark),
      isTrack ? texts('when') : undefined,
    );
    const offset = numberOf(element.textOf('altitudeOffset'), 'gx:altitudeOffset') || 0;
    for (const waypoint of flight.waypoints) waypoint.height += reference ? offset : NaN;
    flights.push({ ...flight, datum: datumOf(placemark) });
  }
  yield* visit(root, undefined);
  return flights;
}
