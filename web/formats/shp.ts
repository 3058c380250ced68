// The shapes of a .shp file (ESRI Shapefile Technical Description, 1998). Their Z and M values are no limits.

import inPolygon from 'point-in-polygon-hao';
import { damaged } from './bytes.js';
import { checkVertexCount } from './source.js';
import type { Work } from './work.js';

type Ring = number[][];

export interface ShpShape {
  /** 'MultiPatch' has no parts. Each of a MultiPoint's is one position. */
  type: 'Null' | 'Point' | 'LineString' | 'Polygon' | 'MultiPatch';
  parts: Ring[];
}

const HEADER_SIZE = 100;
const [POINT, POLYLINE, POLYGON, MULTIPOINT] = [1, 3, 5, 8];

export function* parseShp(bytes: Uint8Array): Work<ShpShape[]> {
  const viewOf = (start: number, length: number) => {
    if (!(length >= 0 && start + length <= bytes.length)) throw damaged('the .shp is too short');
    return new DataView(bytes.buffer, bytes.byteOffset + start, length);
  };
  const shapes: ShpShape[] = [];
  const end = 2 * viewOf(0, HEADER_SIZE).getUint32(24);
  for (let start = HEADER_SIZE, vertices = 0; start < end; yield) {
    const length = 2 * viewOf(start, 8).getUint32(4);
    try {
      const shape = yield* shapeOf(viewOf(start + 8, length));
      for (const part of shape.parts) checkVertexCount((vertices += part.length));
      shapes.push(shape);
    } catch (cause) {
      throw damaged(cause);
    }
    start += 8 + length;
  }
  return shapes;
}

function* shapeOf(record: DataView): Work<ShpShape> {
  const integer = (offset: number) => record.getUint32(offset, true);
  const position = (offset: number) => [record.getFloat64(offset, true), record.getFloat64(offset + 8, true)];
  const kind = integer(0) < 30 ? integer(0) % 10 : NaN;
  if (kind === POINT) return { type: 'Point', parts: [[position(4)]] };
  if (kind !== POLYLINE && kind !== POLYGON && kind !== MULTIPOINT)
    return { type: kind === 0 ? 'Null' : 'MultiPatch', parts: [] };

  const isPoints = kind === MULTIPOINT;
  const [partCount, pointCount] = [integer(36), integer(isPoints ? 36 : 40)];
  checkVertexCount(pointCount);
  const first = isPoints ? 40 : 44 + 4 * partCount;
  const parts: Ring[] = [];
  for (let part = 0, point = 0; part < partCount; part++) {
    const end = isPoints ? part + 1 : part + 1 < partCount ? integer(48 + 4 * part) : pointCount;
    if (end <= point || end > pointCount) throw new Error('the parts of a shape are out of order');
    const ring: Ring = [];
    for (; point < end; point++) {
      ring.push(position(first + 16 * point));
      if (point % 4096 === 4095) yield;
    }
    parts.push(ring);
  }
  return { type: isPoints ? 'Point' : kind === POLYGON ? 'Polygon' : 'LineString', parts };
}

/** A ring that runs anticlockwise is a hole in the smallest clockwise one round it. Without one, it is an area too. */
export function* polygonsOf(rings: Ring[]): Work<Ring[][]> {
  if (rings.length === 1) return [rings];
  const measures = [];
  for (const ring of rings) measures.push(yield* measured(ring));
  const shells = measures.filter(({ area }) => area <= 0).sort((a, b) => b.area - a.area);
  const polygons = new Map(shells.map(({ ring }) => [ring, [ring]]));
  for (const { ring, box, area } of measures) {
    if (area <= 0) continue;
    const around = shells.filter((shell) => box.every((side, i) => side >= shell.box[i]));
    const shell = around.find((each, i) => i === around.length - 1 || inPolygon(ring[0], [each.ring]) === true);
    if (shell) polygons.get(shell.ring)!.push(ring);
    else polygons.set(ring, [ring]);
    yield;
  }
  return [...polygons.values()];
}

/** The box is the least x, y, -x and -y. The area is above 0 for a ring that runs anticlockwise. */
function* measured(ring: Ring): Work<{ ring: Ring; box: number[]; area: number }> {
  let [west, south, east, north, area] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const [x, y] = ring[i];
    [west, south, east, north] = [Math.min(west, x), Math.min(south, y), Math.max(east, x), Math.max(north, y)];
    area += (ring[j][0] - x) * (ring[j][1] + y - 2 * ring[0][1]);
    if (i % 4096 === 0) yield;
  }
  return { ring, box: [west, south, -east, -north], area };
}
