// Saves zones as GeoJSON. Where a zone's footprint is no plain polygon, the geometry is an outline that stands for it.

import { isObject } from '../../check.js';
import type { Pacer } from '../../runtime/pacer.js';
import { mapped } from '../../runtime/steps.js';
import type { JsonObject } from '../fields.js';
import { blobOf, jsonOf, type Pieces } from '../output.js';
import type { Work } from '../work.js';
import { FIELDS, kindOf, SIDES, sumsOf, TRAITS, UNLIMITED, withProperties } from './columns.js';
import { GENERATOR, MARK, VERSION } from './mark.js';
import { layersOf, plainPolygonsOf, type SavedZone } from './saved-zone.js';
import type { Polygons } from '../sketch.js';
import { unwritable, type ZoneWriter } from './writer.js';

export const GEOJSON: ZoneWriter = {
  type: 'application/geo+json',
  head: `{"type":"FeatureCollection","generator":"${GENERATOR}","version":${VERSION},"features":[`,
  tail: '\n]}\n',

  async write(zones, isFirst, { pacer }) {
    const outlines: (Polygons | undefined)[] = [];
    for (const saved of zones) {
      const isOwn = saved.zone.route ?? (await pacer.run(plainPolygonsOf(saved.zone)));
      outlines.push(isOwn ? undefined : await outlineOf(saved, pacer));
    }
    return blobOf(piecesOf(zones, outlines, isFirst), '', pacer);
  },
};

async function outlineOf(saved: SavedZone, pacer: Pacer): Promise<Polygons> {
  await pacer.yieldIfDue();
  return (await layersOf(saved, false, pacer))[0]?.polygons ?? [];
}

function* piecesOf(zones: SavedZone[], outlines: (Polygons | undefined)[], isFirst: boolean): Pieces {
  for (const [index, { zone }] of zones.entries()) {
    const outline = outlines[index];
    const columns = yield* columnsOf(zone);
    if (outline) Object.assign(columns, { footprint: zone.geometry, outlineSums: sumsOf(outline) });
    let own: string;
    try {
      own = JSON.stringify(withProperties({}, zone)).slice(1, -1);
    } catch (cause) {
      throw unwritable(zone.id, cause);
    }
    if (zone.properties && !own) columns.properties = {};

    const geometry = zone.route
      ? { type: 'LineString', coordinates: yield* mapped(zone.route.positions, ({ 0: lon, 1: lat }) => [lon, lat]) }
      : zone.geometry;
    yield `${isFirst && index === 0 ? '' : ','}\n{"type":"Feature","id":${JSON.stringify(zone.id)},"properties":`;
    yield* jsonOf(columns, own);
    yield ',"geometry":';
    yield* jsonOf(outline ? geometryOf(outline) : geometry);
    yield '}';
  }
}

function geometryOf(polygons: Polygons): object | null {
  if (polygons.length === 0) return null;
  return polygons.length === 1
    ? { type: 'Polygon', coordinates: polygons[0] }
    : { type: 'MultiPolygon', coordinates: polygons };
}

/** A limit without a reference of its own is a bare number. */
function* columnsOf(zone: SavedZone['zone']): Work<JsonObject> {
  const kind = kindOf(zone);
  const columns: JsonObject = { [MARK]: VERSION, kind };
  const add = (name: string, value: unknown) => value != null && (columns[name] = value);
  for (const name of TRAITS) add(name, (zone as JsonObject)[name]);
  for (const [side, referenceName] of SIDES) {
    const limit = zone[side];
    const { height, reference } = isObject(limit) ? limit : { height: limit, reference: undefined };
    if (height === Infinity) columns[side] = null;
    else add(side, height);
    add(referenceName, height === Infinity ? UNLIMITED : reference);
  }
  for (const name of FIELDS[kind]) add(name, ((zone.route ?? zone) as JsonObject)[name]);
  // GeoJSON's own heights are above the ellipsoid, and a GIS may drop them. It also rewrites a time that stands alone.
  if (zone.route) add('heights', yield* mapped(zone.route.positions, (position) => position[2]));
  add('heightsReference', zone.route?.reference);
  add('time', columns.time && [columns.time]);
  return columns;
}
