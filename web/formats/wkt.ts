// Well-known text (ISO 19125), and PostGIS's form of it with an SRID. A shape may be longer than one step may take.

import { GridError, shown } from '../error.js';
import { Source } from './source.js';
import type { Work } from './work.js';

/** With how deeply each nests its positions. */
const TYPES = { Point: 1, LineString: 1, Polygon: 2, MultiPoint: 1, MultiLineString: 2, MultiPolygon: 3 };
const NAMES = Object.keys(TYPES) as (keyof typeof TYPES)[];
const NUMBER = '[+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:e[+-]?\\d+)?';
const POSITION = new RegExp(`\\s*(${NUMBER})\\s+(${NUMBER})(?:\\s+(${NUMBER})(?:\\s+${NUMBER})?)?`, 'iy');
const TAG = new RegExp(`\\s*(?:SRID=(\\d+);\\s*)?(GeometryCollection|${NAMES.join('|')})\\s*(ZM|Z|M)?`, 'iy');
const [OPEN, CLOSE, COMMA, EMPTY, BETWEEN] = [/\s*\(/y, /\s*\)/y, /\s*,/y, /\s*EMPTY/iy, /[\s;,"]*/y];
const DEEPEST = 8;

export interface Shape {
  /** GeoJSON, or null for an empty shape. */
  geometry: object | null;
  crs?: string;
}

/** The shapes of a text, with those of a collection or a MultiPoint taken apart. */
export function* parseWkt(text: string, keepsHeights = false): Work<Shape[]> {
  const shapes: Shape[] = [];
  let [offset, count, hasHeights] = [0, 0, false];
  const take = (pattern: RegExp) => {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    if (match) offset = pattern.lastIndex;
    return match;
  };
  const fault = () => {
    const found = offset < text.length ? `at ${shown(text.slice(offset, offset + 30))}` : 'and ends too early';
    return new GridError('invalid-geometry', `The WKT is broken ${found}.`, {
      problem: 'broken',
      format: 'WKT',
      value: text.slice(offset, offset + 30),
    });
  };
  const expect = (pattern: RegExp) => {
    const match = take(pattern);
    if (!match) throw fault();
    return match;
  };

  function* list(depth: number): Work<unknown[]> {
    const items: unknown[] = [];
    expect(OPEN);
    do {
      if (depth > 1) items.push(yield* list(depth - 1));
      else {
        const isBracketed = take(OPEN);
        const [, lon, lat, height] = expect(POSITION);
        if (isBracketed) expect(CLOSE);
        items.push(hasHeights && height ? [Number(lon), Number(lat), Number(height)] : [Number(lon), Number(lat)]);
      }
      if (++count % 512 === 0) yield;
    } while (take(COMMA));
    expect(CLOSE);
    return items;
  }

  function* shape(depth: number, outerCrs?: string): Work {
    const [, srid, name, axes] = expect(TAG);
    hasHeights = keepsHeights && axes?.toUpperCase() !== 'M';
    const crs = srid && srid !== '0' ? `EPSG:${srid}` : outerCrs;
    const type = NAMES.find((each) => each.toLowerCase() === name.toLowerCase());
    if (take(EMPTY)) return void shapes.push({ geometry: null });
    if (!type) {
      if (depth === DEEPEST) throw fault();
      expect(OPEN);
      do yield* shape(depth + 1, crs);
      while (take(COMMA));
      return void expect(CLOSE);
    }
    const coordinates = yield* list(TYPES[type]);
    if (!type.endsWith('Point')) shapes.push({ geometry: { type, coordinates }, crs });
    else for (const position of coordinates) shapes.push({ geometry: { type: 'Point', coordinates: position }, crs });
  }

  while (take(BETWEEN) && offset < text.length) yield* shape(0);
  return shapes;
}

export function* readWkt(text: string): Work<Source[]> {
  return (yield* parseWkt(text)).map(({ geometry, crs }) => new Source({}, geometry).with({ crs }));
}
