// Zones as solids for Google Earth. Their data has their limits, roles and times, in words that `load` reads.

import type { Limit, Reference } from '../../api/ground.js';
import type { Route } from '../../api/routes.js';
import type { Zone } from '../../api/zones.js';
import { isObject } from '../../check.js';
import { toRgba } from '../../color.js';
import { mapped } from '../../runtime/steps.js';
import { decimal, elements, extendedData, KML_NAMESPACE, KML_TYPE, XML_DECLARATION } from '../markup.js';
import { memoized } from '../memo.js';
import { blobOf } from '../output.js';
import { extentsOf } from '../routes/extents.js';
import { forEachPaced, liftsAt, type HeightContext, type Place } from '../routes/profile.js';
import { withProperties } from './columns.js';
import { layersOf, plainPolygonsOf, type SavedZone } from './saved-zone.js';
import { type Layer, rounded } from '../sketch.js';
import { unwritable, type ZoneWriter } from './writer.js';

const WORDS: Record<Reference, string> = { ground: 'AGL', msl: 'AMSL', ellipsoid: 'HAE' };
const OPACITY = 0.4;

interface Solid extends Pick<Layer, 'polygons'> {
  zone: SavedZone['zone'];
  limits: Exclude<Limit, number>[];
}

/** A floor or a roof. */
interface Face {
  height: number;
  altitudeMode: string;
}

export const KML: ZoneWriter = {
  type: KML_TYPE,
  head: `${XML_DECLARATION}<kml xmlns="${KML_NAMESPACE}">\n<Document>\n`,
  tail: '</Document>\n</kml>\n',

  async write(zones, _, context) {
    const { pacer, heights } = context;
    const solids: Solid[] = [];
    for (const saved of zones) {
      const { zone } = saved;
      const polygons = await pacer.run(plainPolygonsOf(zone));
      if (!polygons) await pacer.yieldIfDue();
      // Cells without heights have limits of their own, which may follow the ground.
      const layers = polygons
        ? [{ polygons }]
        : await (zone.route ? layersAlong(zone.route, context) : layersOf(saved, zone.lower == null, pacer));
      await forEachPaced(layers, pacer, (layer) => layer.polygons.length > 0 && solids.push(solidOf(layer, zone)));
    }
    // KML knows no ellipsoid.
    const places: Place[] = [];
    await forEachPaced(solids, pacer, (solid) => isAboveEllipsoid(solid) && places.push(cornerOf(solid)));
    const lifts = (await liftsAt(places, 'ellipsoid', 'msl', context)).values();

    function* pieces(): Generator<string> {
      for (const solid of solids) {
        yield* placemarkOf(solid, isAboveEllipsoid(solid) ? lifts.next().value! : 0, heights.ceiling);
      }
    }
    return blobOf(pieces(), '', pacer);
  },
};

const isAboveEllipsoid = ({ limits }: Solid) => limits.some(({ reference }) => reference === 'ellipsoid');

function cornerOf({ polygons }: Solid): Place {
  const [lon, lat] = polygons[0][0][0];
  return { lon: ((lon + 540) % 360) - 180, lat };
}

async function layersAlong(route: Route, context: HeightContext): Promise<Layer[]> {
  const { pacer } = context;
  const fixes = mapped(route.positions, ({ 0: lon, 1: lat, 2: height = 0 }) => ({ lon, lat, height, time: NaN }));
  const layers: Layer[] = [];
  await forEachPaced(await extentsOf(await pacer.run(fixes), route, context), pacer, ({ ring, bottom, top }) =>
    layers.push({
      polygons: [[[...ring, ring[0]].map((position) => position.map(rounded))]],
      lower: { height: bottom, reference: 'ellipsoid' },
      upper: { height: top, reference: 'ellipsoid' },
    }),
  );
  return layers;
}

function solidOf({ polygons, lower, upper }: Layer, zone: SavedZone['zone']): Solid {
  const limits = [lower ?? zone.lower, upper ?? zone.upper].map((limit) => {
    const { height, reference = zone.reference } = isObject(limit) ? limit : { height: limit as number };
    return { height, reference: height === Infinity ? 'msl' : reference! };
  });
  return { zone, polygons, limits };
}

/** KML has the opacity first, and then blue, green and red. */
const styleOf = /* @__PURE__ */ memoized((color) => {
  const [red, green, blue, alpha] = toRgba(color);
  const hex = (opacity: number) =>
    [opacity, blue, green, red]
      .map((part) =>
        Math.round(255 * part)
          .toString(16)
          .padStart(2, '0'),
      )
      .join('');
  return elements({ Style: { LineStyle: { color: hex(1) }, PolyStyle: { color: hex(OPACITY * alpha) } } });
});

function* placemarkOf(solid: Solid, lift: number, ceiling: number): Generator<string> {
  const { zone, limits } = solid;
  const [lower, upper] = limits.map(({ height, reference }) =>
    height === Infinity ? 'UNL' : `${wholeOrLong(height)} m ${WORDS[reference]}`,
  );
  const { id, role, group } = zone;
  const color = zone.color ?? (zone.route ? '#3e8ef7' : role === 'keep-in' ? '#30a46c' : '#e5484d');
  yield `<Placemark>${elements({ name: `${zone.name ?? id}`, visibility: zone.visible ? undefined : 0 })}${styleOf(color)}`;
  try {
    yield extendedData(withProperties({ id, lower, upper, role, group, limitedApplicability: periodsOf(zone) }, zone));
  } catch (cause) {
    throw unwritable(id, cause);
  }

  const [floor, roof] = limits.map(({ height, reference }) => ({
    height:
      Math.round(1e3 * (height === Infinity ? ceiling : reference === 'ellipsoid' ? height + lift : height)) / 1e3,
    altitudeMode: reference === 'ground' ? 'relativeToGround' : 'absolute',
  }));
  const isOnGround = limits[0].reference === 'ground' && floor.height <= 0;
  // A wall cannot have two modes, so there a keep-out zone is drawn down to the ground.
  const hasWalls = floor.altitudeMode === roof.altitudeMode;
  const isExtruded = isOnGround || (!hasWalls && role !== 'keep-in');
  const isOnePart = isOnGround && solid.polygons.length === 1;
  if (!isOnePart) yield '<MultiGeometry>';
  for (const rings of solid.polygons) {
    yield* polygonOf(rings, roof, isExtruded);
    if (isOnGround) continue;
    yield* polygonOf(rings, floor, false);
    if (hasWalls) for (const ring of rings) yield* wallsOf(ring, floor, roof);
  }
  yield isOnePart ? '</Placemark>\n' : '</MultiGeometry></Placemark>\n';
}

/** With three decimals, a number could be read as thousands. */
function wholeOrLong(metres: number): string {
  return decimal(metres).replace(/\.\d{3}$/, '$&0');
}

/** As ED-318 has them. */
function periodsOf({ active }: Partial<Zone>): object[] | undefined {
  if (!active?.length) return undefined;
  return active.map(({ start, end, weekly }) => ({
    startDateTime: start,
    endDateTime: end,
    schedule: weekly?.map(({ days, ...hours }) => ({
      day: days?.length ? days : ['ANY'],
      startTime: hours.start,
      endTime: hours.end,
    })),
  }));
}

function* polygonOf(rings: number[][][], { height, altitudeMode }: Face, isExtruded: boolean): Generator<string> {
  yield `<Polygon>${isExtruded ? '<extrude>1</extrude>' : ''}<altitudeMode>${altitudeMode}</altitudeMode>`;
  for (const [index, ring] of rings.entries()) {
    const boundary = index === 0 ? 'outerBoundaryIs' : 'innerBoundaryIs';
    yield `<${boundary}><LinearRing><coordinates>`;
    for (const position of ring) yield `${placeOf(position)},${height} `;
    yield `</coordinates></LinearRing></${boundary}>`;
  }
  yield '</Polygon>';
}

function* wallsOf(ring: number[][], { height: floor, altitudeMode }: Face, { height: roof }: Face): Generator<string> {
  const wall = { Polygon: { altitudeMode, outerBoundaryIs: { LinearRing: { coordinates: '\t' } } } };
  const [before, after] = elements(wall).split('\t');
  for (let i = 1, from = placeOf(ring[0]); i < ring.length; i++) {
    const to = placeOf(ring[i]);
    yield `${before}${from},${floor} ${to},${floor} ${to},${roof} ${from},${roof} ${from},${floor} ${after}`;
    from = to;
  }
}

function placeOf({ 0: lon, 1: lat }: number[]): string {
  return `${decimal(lon > 180 ? lon - 360 : lon)},${decimal(lat)}`;
}
