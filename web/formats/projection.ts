// From the coordinates of a map, such as a Gauss-Krüger zone of CGCS2000, to degrees.

import proj4 from 'proj4';
import { GridError, messageOf } from '../error.js';
import { checkVertexCount } from './source.js';
import type { Work } from './work.js';

/** About 1 cm. */
const TOLERANCE_DEGREES = 1e-7;
/** An edge that is shorter, in the map's units, bends by less than that. */
const SHORT_EDGE = 200;
const DEEPEST = 16;

export class Projection {
  readonly #converter: proj4.Converter;
  #vertexCount = 0;

  /** `wkt` must be on a datum like WGS 84. */
  constructor(wkt: string) {
    try {
      this.#converter = proj4(wkt.replace(/PROJECTION\["Gauss_Kruger"/i, 'PROJECTION["Transverse_Mercator"'), 'WGS84');
    } catch (cause) {
      const message = `The projection of the .prj is not known (${messageOf(cause).slice(0, 80)}). Convert it, for example with ogr2ogr -t_srs EPSG:4326.`;
      throw new GridError('unsupported-format', message, { cause, problem: 'datum' });
    }
  }

  /** An edge that is straight on the map is not so in degrees, and gets vertices enough to follow it. */
  *toDegrees(path: number[][]): Work<number[][]> {
    const result: number[][] = [];
    for (let i = 0; i < path.length; i++) {
      const position = this.#inverse(path[i]);
      if (i > 0) yield* this.#divide([path[i - 1], path[i]], [result[result.length - 1], position], result, 0);
      result.push(position);
      if (i % 64 === 0) yield;
    }
    return result;
  }

  *#divide([a, b]: number[][], [from, to]: number[][], result: number[][], depth: number): Work {
    const length = Math.hypot(b[0] - a[0], b[1] - a[1]);
    if (length < SHORT_EDGE || depth === DEEPEST) return;
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    const position = this.#inverse(middle);
    const [across, up] = [0, 1].map((axis) => position[axis] - (from[axis] + to[axis]) / 2);
    if (Math.hypot(across, up) < TOLERANCE_DEGREES) return;
    yield* this.#divide([a, middle], [from, position], result, depth + 1);
    result.push(position);
    yield;
    yield* this.#divide([middle, b], [position, to], result, depth + 1);
  }

  #inverse(point: number[]): number[] {
    checkVertexCount(++this.#vertexCount);
    const position = point.every(Number.isFinite) ? this.#converter.forward(point) : [NaN];
    if (position.every(Number.isFinite)) return position;
    throw new GridError('invalid-geometry', `${point.join(', ')} is not on the map that the .prj describes.`, {
      problem: 'bad-value',
      value: point,
    });
  }
}
