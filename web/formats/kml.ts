// Zones from KML, and from 奥维's .ovkml. Limits in a Placemark's data or description count before those of its shape.

import type { Datum } from '../api/files.js';
import { GridError, shown } from '../error.js';
import { Fields, folded, type JsonObject } from './fields.js';
import { hasRadius } from './footprint.js';
import { propertiesOf, Styles } from './kml-properties.js';
import { shapesOf, type KmlShape } from './kml-shapes.js';
import { isLoop, solidsOf, type Solid } from './kml-solids.js';
import type { Text } from './long-text.js';
import { faultOf, Source, type Feature } from './source.js';
import type { Work } from './work.js';
import { parseXml, type XmlElement } from './xml.js';

const CODE = 'invalid-geometry';

/** A feature for each Placemark. `siblings` are the other files of its archive, which are read too. */
export function* readKml(text: Text, siblings: string[] = []): Work<Feature[]> {
  const styles = new Styles();
  const root = yield* parseXml(text, (element) => {
    styles.add(element);
    return false;
  });
  const features: Feature[] = [];

  function* visit(element: XmlElement, folders: string[], notes: string[]): Work {
    if (element.name === 'Placemark') {
      const properties = propertiesOf(element);
      if (folders.length > 0)
        Object.assign(properties, { folder: folders[folders.length - 1], folders, ...properties });
      const [id, color] = [element.attribute('id'), styles.colorOf(element)];
      const sources = yield* sourcesOf(element, properties);
      features.push(sources.map((source) => source.with({ id, notes, implied: { ...source.implied, color } })));
    } else if (element.name === 'NetworkLink') {
      const link = element.findAll('href')[0]?.text.trim() ?? '';
      if (!/^\w+:/.test(link) && siblings.some((name) => name.endsWith(link.replace(/^(\.*\/)+/, '')))) return;
      const fault = new GridError(CODE, `It is a link to ${shown(link)}, which is not followed. Fetch and load that.`, {
        problem: 'link',
        value: link,
      });
      features.push(new Source(propertiesOf(element), null).with({ fault }));
    } else if (element === root || element.name === 'Document' || element.name === 'Folder') {
      const [name = '', description = ''] = [element.textOf('name'), element.textOf('description')];
      const [path, texts] = [element.name === 'Folder' ? [...folders, name] : folders, [...notes, name, description]];
      for (const child of element.children) yield* visit(child, path, texts);
    }
    yield;
  }
  yield* visit(root, [], []);
  return features;
}

function* sourcesOf(placemark: XmlElement, properties: JsonObject): Work<Source[]> {
  try {
    const datum = datumOf(placemark);
    const shapes = (yield* shapesOf(placemark)).map(asArea);
    const faces = shapes.filter(({ type }) => type === 'Polygon');
    const solids = yield* solidsOf(faces);
    if (solids.length === 0 && faces.length > 0)
      throw new GridError(CODE, 'It has only walls, and no floor or roof.', { problem: 'not-an-area', type: 'walls' });

    // Beside an area, and without a radius, a point is its label and a line its rim.
    const thin =
      solids.length === 0 || hasRadius(new Fields(properties)) ? shapes.filter(({ type }) => type !== 'Polygon') : [];
    const sources = [
      ...solids.map((solid) => areaSource(solid, properties)),
      ...thin.map((shape) => thinSource(shape, properties)),
    ];
    return sources.length > 0 ? sources.map((source) => source.with({ datum })) : [new Source(properties, null)];
  } catch (error) {
    return [new Source(properties, null).with({ fault: faultOf(error, `Placemark ${shown(properties.name ?? '')}`) })];
  }
}

/** A closed line that is extruded is a fence round an area. */
function asArea(shape: KmlShape): KmlShape {
  return shape.type === 'LineString' && shape.isExtruded && isLoop(shape.rings[0])
    ? { ...shape, type: 'Polygon' }
    : shape;
}

function areaSource({ polygons, lower, upper, isClosed, isUneven }: Solid, properties: JsonObject): Source {
  const geometry =
    polygons.length === 1
      ? { type: 'Polygon', coordinates: polygons[0] }
      : { type: 'MultiPolygon', coordinates: polygons };
  if (isClosed) {
    const keepIn = isUneven ? () => ({ implied: undefined }) : undefined;
    return new Source(properties, geometry).with({ implied: { lower, upper }, keepIn });
  }
  // A sheet could be a floor or a roof.
  const altitudeMode = upper.reference === 'msl' ? 'absolute' : 'relativeToGround';
  return new Source(
    upper.height === 0 ? properties : { altitude: upper.height, altitudeMode, ...properties },
    geometry,
  );
}

function thinSource({ type, rings: [positions] }: KmlShape, properties: JsonObject): Source {
  return new Source(properties, { type, coordinates: type === 'Point' ? positions[0] : positions });
}

export function datumOf(placemark: XmlElement): Datum | undefined {
  const name = placemark.textOf('OvCoordType');
  if (!name) return undefined;
  const [, datum] = /^(gcj02|bd09|wgs84|cgcs2000)(ll)?$/.exec(folded(name)) ?? [];
  if (datum) return datum === 'cgcs2000' ? 'wgs84' : (datum as Datum);
  throw new GridError(
    'unsupported-format',
    `Its OvCoordType, ${shown(name)}, is not CGCS2000, WGS84, GCJ-02 or BD-09.`,
    { problem: 'datum', value: name },
  );
}
