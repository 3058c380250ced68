import type { Datum } from '../api/files.js';
import { GridError, shown } from '../error.js';
import { PackedShape } from '../generated/core.js';
import { positionToWgs84 } from './datum.js';

const POSITIONS_AT_A_TIME = 1024;

/** `PackedCoordinates` of src/json. `shapes` holds a `PackedShape` for each. */
export interface CoordinateArrays {
  lonLat: Float64Array;
  heights: Float64Array;
  ringSizes: Uint32Array;
  partSizes: Uint32Array;
  shapes: Uint32Array;
}

/** A typed array that can be appended to. */
export class Column<T extends Float64Array | Uint32Array> {
  length: number;

  constructor(public items: T) {
    this.length = items.length;
  }

  /** Returns where the new items start. `items` may be another array afterwards. */
  extend(count: number): number {
    if (this.length + count > this.items.length) {
      const grown = new (this.items.constructor as new (length: number) => T)(2 * this.length + count);
      grown.set(this.items);
      this.items = grown;
    }
    return (this.length += count) - count;
  }

  push(value: number): void {
    const at = this.extend(1);
    this.items[at] = value;
  }

  /** Gives up the room that is spare. */
  trimmed(): T {
    if (this.items.length > this.length) this.items = this.items.slice(0, this.length) as T;
    return this.items;
  }
}

function list(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw new GridError('invalid-geometry', `${shown(value)} is not a list of ${what}.`, { problem: 'bad-value', value });
}

/** Files that went through a spreadsheet have numbers in quotes. */
function coordinate(position: unknown, axis: number): number {
  const value: unknown = Array.isArray(position) ? position[axis] : undefined;
  if (typeof value === 'number') return value;
  if (typeof value === 'string' && /^\s*[+-]?\d+(\.\d+)?\s*$/.test(value)) return Number(value);
  throw new GridError('invalid-geometry', `${shown(position)} is not a position: [lon, lat], in numbers.`, {
    problem: 'bad-value',
    value: position,
  });
}

const [NO_DOUBLES, NO_SIZES] = [new Float64Array(), new Uint32Array()];

/** The coordinates of many geometries in a few arrays. Each geometry's are a shape, which is known by its index. */
export class Coordinates {
  readonly #lonLat: Column<Float64Array>;
  #heights: Float64Array;
  readonly #ringSizes: Column<Uint32Array>;
  readonly #partSizes: Column<Uint32Array>;
  readonly #shapes: Column<Uint32Array>;

  constructor(arrays?: CoordinateArrays) {
    this.#lonLat = new Column(arrays?.lonLat ?? NO_DOUBLES);
    this.#heights = arrays?.heights ?? NO_DOUBLES;
    this.#ringSizes = new Column(arrays?.ringSizes ?? NO_SIZES);
    this.#partSizes = new Column(arrays?.partSizes ?? NO_SIZES);
    this.#shapes = new Column(arrays?.shapes ?? NO_SIZES);
  }

  get size(): number {
    return this.#shapes.length / PackedShape.LENGTH;
  }

  get positions(): number {
    return this.#lonLat.length / 2;
  }

  arrays(): CoordinateArrays {
    return {
      lonLat: this.#lonLat.trimmed(),
      heights: this.#heights,
      ringSizes: this.#ringSizes.trimmed(),
      partSizes: this.#partSizes.trimmed(),
      shapes: this.#shapes.trimmed(),
    };
  }

  /** How deep its numbers lie: from 1, for a point, to 4. */
  depthOf(shape: number): number {
    return this.#shapes.items[shape * PackedShape.LENGTH + PackedShape.depth];
  }

  /** Adds a shape. If that has more than `room` positions, it returns -1 without reading them. */
  *pack(coordinates: unknown, depth: number, room: number): Generator<void, number> {
    let parts = coordinates;
    for (let level = depth; level < 4; level++) parts = [parts];
    const shape = this.#startShape(depth);
    for (const part of list(parts, 'polygons')) {
      const rings = list(part, 'rings');
      this.#partSizes.push(rings.length);
      for (const each of rings) {
        const ring = list(each, 'positions');
        if ((room -= ring.length) < 0) return -1;
        this.#ringSizes.push(ring.length);
        let at = this.#lonLat.extend(2 * ring.length);
        for (const position of ring) {
          this.#lonLat.items[at++] = coordinate(position, 0);
          this.#lonLat.items[at++] = coordinate(position, 1);
          const height = (position as unknown[])[2];
          if (typeof height === 'number') this.#setHeight(at / 2 - 1, height);
          if (at % (2 * POSITIONS_AT_A_TIME) === 0) yield;
        }
      }
    }
    return shape;
  }

  /** One shape alone, as shape 0, on the same memory. */
  only(shape: number): Coordinates {
    const [first, end] = this.#range(shape, PackedShape.firstPosition, this.positions);
    const sizes = (column: Column<Uint32Array>, field: number) =>
      column.items.subarray(...this.#range(shape, field, column.length));
    const shapes = new Uint32Array(PackedShape.LENGTH);
    shapes[PackedShape.depth] = this.depthOf(shape);
    return new Coordinates({
      lonLat: this.#lonLat.items.subarray(2 * first, 2 * end),
      heights: this.#heights.subarray(first, end),
      ringSizes: sizes(this.#ringSizes, PackedShape.firstRing),
      partSizes: sizes(this.#partSizes, PackedShape.firstPart),
      shapes,
    });
  }

  /** As GeoJSON has them. */
  unpack(shape: number): unknown {
    const { lonLat, heights, ringSizes, partSizes } = this.only(shape).arrays();
    let [position, ring] = [-1, 0];
    const nextPosition = (): number[] => {
      const [lon, lat, height = NaN] = [lonLat[2 * ++position], lonLat[2 * position + 1], heights[position]];
      return Number.isNaN(height) ? [lon, lat] : [lon, lat, height];
    };
    const nextRing = () => Array.from({ length: ringSizes[ring++] }, nextPosition);
    let value: unknown = Array.from(partSizes, (length) => Array.from({ length }, nextRing));
    for (let level = this.depthOf(shape); level < 4; level++) value = (value as unknown[])[0];
    return value;
  }

  /** The geometry itself, or a copy with arrays in place of the index of its shape. */
  withArrays(geometry: object): object {
    const shape: unknown = Reflect.get(geometry, 'coordinates');
    return typeof shape === 'number' ? { ...geometry, coordinates: this.unpack(shape) } : geometry;
  }

  *toWgs84(shape: number, datum: Datum): Generator<void, void> {
    const { lonLat } = this.only(shape).arrays();
    for (let at = 0; at < lonLat.length; at += 2) {
      if (Number.isFinite(lonLat[at] + lonLat[at + 1]))
        lonLat.set(positionToWgs84(lonLat[at], lonLat[at + 1], datum), at);
      if (at % 256 === 0) yield;
    }
  }

  #setHeight(position: number, height: number): void {
    if (position >= this.#heights.length) {
      const known = this.#heights;
      (this.#heights = new Float64Array(this.#lonLat.items.length / 2).fill(NaN)).set(known);
    }
    this.#heights[position] = height;
  }

  #startShape(depth: number): number {
    const at = this.#shapes.extend(PackedShape.LENGTH);
    const { items } = this.#shapes;
    items[at + PackedShape.firstPosition] = this.positions;
    items[at + PackedShape.firstRing] = this.#ringSizes.length;
    items[at + PackedShape.firstPart] = this.#partSizes.length;
    items[at + PackedShape.depth] = depth;
    return at / PackedShape.LENGTH;
  }

  #range(shape: number, field: number, end: number): [number, number] {
    const at = shape * PackedShape.LENGTH + field;
    const { items } = this.#shapes;
    return [items[at], shape + 1 < this.size ? items[at + PackedShape.LENGTH] : end];
  }
}
