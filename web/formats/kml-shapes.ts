// The geometry of a Placemark (OGC KML 2.3, clause 10).

import type { Reference } from '../api/ground.js';
import { GridError, shown } from '../error.js';
import type { Work } from './work.js';
import type { XmlElement } from './xml.js';

const NUMBER = '([+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:e[+-]?\\d+)?)';
const TUPLE = new RegExp(`\\s*${NUMBER}\\s*,\\s*${NUMBER}(?:\\s*,\\s*${NUMBER})?,?(?=\\s|$)`, 'iy');
const MODES = new Map<string | undefined, Reference>([
  ['absolute', 'msl'],
  ['relativeToGround', 'ground'],
  ['relativeToSeaFloor', 'ground'],
]);

/** Undefined for one that clamps to the ground. */
export function referenceOfMode(altitudeMode: string | undefined): Reference | undefined {
  return MODES.get(altitudeMode);
}

export interface KmlShape {
  type: 'Point' | 'LineString' | 'Polygon';
  /** Of longitude, latitude and height. Only a Polygon has more than one. */
  rings: number[][][];
  /** What its heights are measured from. Undefined where it is clamped to the ground, and they mean nothing. */
  reference: Reference | undefined;
  isExtruded: boolean;
}

export function* parseCoordinates(text: string): Work<number[][]> {
  const positions: number[][] = [];
  let offset = 0;
  for (let match; (TUPLE.lastIndex = offset), (match = TUPLE.exec(text));) {
    offset = TUPLE.lastIndex;
    if (positions.push([Number(match[1]), Number(match[2]), Number(match[3] ?? 0)]) % 1024 === 0) yield;
  }
  const rest = text.slice(offset).trim();
  if (rest)
    throw new GridError('invalid-geometry', `The coordinates are not lon,lat or lon,lat,height at ${shown(rest)}.`, {
      problem: 'bad-value',
      name: 'coordinates',
      value: rest,
    });
  return positions;
}

/** Those in a Placemark or a MultiGeometry. A LinearRing that stands alone is a Polygon. */
export function* shapesOf(parent: XmlElement, shapes: KmlShape[] = [], outerMode?: string): Work<KmlShape[]> {
  for (const element of parent.children) {
    const { name } = element;
    const mode = element.textOf('altitudeMode') ?? outerMode;
    if (name === 'MultiGeometry') yield* shapesOf(element, shapes, mode);
    if (name === 'Model' || name === 'Track' || name === 'MultiTrack') {
      throw new GridError('invalid-geometry', `The Placemark is a ${name}, which has no outline.`, {
        problem: 'not-an-area',
        type: name,
      });
    }
    if (name !== 'Point' && name !== 'LineString' && name !== 'LinearRing' && name !== 'Polygon') continue;
    const rings: number[][][] = [];
    for (const { text } of element.findAll('coordinates')) rings.push(yield* parseCoordinates(text));
    if (!rings[0]?.length)
      throw new GridError('invalid-geometry', `The ${name} has no coordinates.`, {
        problem: 'missing',
        name: 'coordinates',
      });
    const isExtruded = /^(1|true)$/.test(element.textOf('extrude') ?? '');
    shapes.push({ type: name === 'LinearRing' ? 'Polygon' : name, rings, reference: MODES.get(mode), isExtruded });
    yield;
  }
  return shapes;
}
