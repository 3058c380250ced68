import { GridError, shown } from '../error.js';
import { PackedShape } from '../generated/core.js';
import { Column } from './column.js';
import type { CompactShapes, Run } from './compact-shapes.js';
import { atOnce, concatenated } from '../runtime/steps.js';

const POSITIONS_AT_A_TIME = 1024;

/** `PackedCoordinates` of src/airspace. `shapes` holds a `PackedShape` for each. */
export interface CoordinateArrays {
  lonLat: Float64Array;
  ringSizes: Uint32Array;
  partSizes: Uint32Array;
  shapes: Uint32Array;
}

/** From another datum to WGS 84. */
export type Shift = (lon: number, lat: number) => [number, number];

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

/**
 * The coordinates of many geometries in a few arrays. Each geometry's are a shape, which is known by its index.
 * Those that a scan has found come first.
 */
export class Coordinates {
  readonly #lonLat = new Column(NO_DOUBLES);
  /** Third numbers, or NaN. It may end before the positions do. */
  #heights = NO_DOUBLES;
  readonly #ringSizes = new Column(NO_SIZES);
  readonly #partSizes = new Column(NO_SIZES);
  readonly #shapes = new Column(NO_SIZES);

  readonly scannedSize: number;

  constructor(private readonly scanned?: CompactShapes) {
    this.scannedSize = scanned?.size ?? 0;
  }

  get size(): number {
    return this.scannedSize + this.#shapes.length / PackedShape.LENGTH;
  }

  /** Of the shapes that were not scanned. */
  arrays(): CoordinateArrays {
    return {
      lonLat: this.#lonLat.trimmed(),
      ringSizes: this.#ringSizes.trimmed(),
      partSizes: this.#partSizes.trimmed(),
      shapes: this.#shapes.trimmed(),
    };
  }

  /** How deep its numbers lie: from 1, for a point, to 4. */
  depthOf(shape: number): number {
    return shape < this.scannedSize ? this.scanned!.depthOf(shape) : this.#range(shape, PackedShape.depth, 0)[0];
  }

  positionsOf(shape: number): number {
    if (shape < this.scannedSize) return this.scanned!.positionsOf(shape);
    const [first, end] = this.#range(shape, PackedShape.firstPosition, this.#lonLat.length / 2);
    return end - first;
  }

  /** Adds a shape. If that has more than `room` positions, it returns -1 without reading them. */
  *pack(coordinates: unknown, depth: number, room: number): Generator<void, number> {
    let given = coordinates;
    for (let level = depth; level < 4; level++) given = [given];
    const parts = list(given, 'polygons');
    let [positions, rings] = [0, 0];
    for (const part of parts) {
      for (const ring of Array.isArray(part) ? part : []) {
        if (Array.isArray(ring) && (positions += ring.length) > room) return -1;
        if (++rings % POSITIONS_AT_A_TIME === 0) yield;
      }
    }
    const shape = this.#startShape(depth, positions);
    for (const part of parts) {
      this.#partSizes.push(list(part, 'rings').length);
      for (const ring of part as unknown[]) {
        const ringAt = this.#ringSizes.extend(1);
        for (const position of list(ring, 'positions')) {
          const at = this.#addPosition(coordinate(position, 0), coordinate(position, 1), (position as unknown[])[2]);
          this.#ringSizes.items[ringAt]++;
          if (at % POSITIONS_AT_A_TIME === POSITIONS_AT_A_TIME - 1) yield;
        }
      }
    }
    return shape;
  }

  /** Adds a copy of a shape of these or of others. */
  *copy(from: Coordinates, original: number): Generator<void, number> {
    const shape = this.#startShape(from.depthOf(original), from.positionsOf(original));
    for (const { startsPart, startsRing, dimensions, numbers } of from.#runsOf(original)) {
      if (startsPart) this.#partSizes.push(0);
      if (startsRing) {
        this.#partSizes.items[this.#partSizes.length - 1]++;
        this.#ringSizes.push(0);
      }
      this.#ringSizes.items[this.#ringSizes.length - 1] += numbers.length / dimensions;
      for (let at = 0; at < numbers.length; at += dimensions) {
        this.#addPosition(numbers[at], numbers[at + 1], dimensions > 2 ? numbers[at + 2] : undefined);
      }
      yield;
    }
    return shape;
  }

  /** As GeoJSON has them. */
  unpack(shape: number): unknown {
    return atOnce(this.unpackInSteps(shape));
  }

  *unpackInSteps(shape: number): Generator<void, unknown> {
    const parts: number[][][][] = [];
    let [rings, runs]: number[][][][] = [[], []];
    for (const { startsPart, startsRing, dimensions, numbers } of this.#runsOf(shape)) {
      if (startsRing && runs.length > 0) rings.push(yield* concatenated(runs));
      if (startsPart) parts.push((rings = []));
      if (startsRing) runs = [];
      const run: number[][] = [];
      runs.push(run);
      for (let at = 0; at < numbers.length; at += dimensions) {
        const hasHeight = dimensions > 2 && !Number.isNaN(numbers[at + 2]);
        run.push(hasHeight ? [numbers[at], numbers[at + 1], numbers[at + 2]] : [numbers[at], numbers[at + 1]]);
      }
      yield;
    }
    if (runs.length > 0) rings.push(yield* concatenated(runs));
    let value: unknown = parts;
    for (let level = this.depthOf(shape); level < 4; level++) value = (value as unknown[])[0];
    return value;
  }

  /** The geometry itself, or a copy with arrays in place of the index of its shape. */
  withArrays(geometry: object): object {
    return atOnce(this.withArraysInSteps(geometry));
  }

  *withArraysInSteps(geometry: object): Generator<void, object> {
    const shape: unknown = Reflect.get(geometry, 'coordinates');
    return typeof shape === 'number' ? { ...geometry, coordinates: yield* this.unpackInSteps(shape) } : geometry;
  }

  /** Of a shape that was not scanned. */
  *shift(shape: number, shift: Shift): Generator<void, void> {
    const [first, end] = this.#range(shape, PackedShape.firstPosition, this.#lonLat.length / 2);
    const lonLat = this.#lonLat.items.subarray(2 * first, 2 * end);
    for (let at = 0; at < lonLat.length; at += 2) {
      if (Number.isFinite(lonLat[at] + lonLat[at + 1])) lonLat.set(shift(lonLat[at], lonLat[at + 1]), at);
      if (at % 256 === 0) yield;
    }
  }

  #runsOf(shape: number): Iterable<Run> {
    return shape < this.scannedSize ? this.scanned!.runsOf(shape) : this.#packedRunsOf(shape);
  }

  *#packedRunsOf(shape: number): Generator<Run> {
    let [position] = this.#range(shape, PackedShape.firstPosition, 0);
    let [ring] = this.#range(shape, PackedShape.firstRing, 0);
    const [firstPart, endPart] = this.#range(shape, PackedShape.firstPart, this.#partSizes.length);
    for (let part = firstPart; part < endPart; part++) {
      for (let place = 0; place < this.#partSizes.items[part]; place++) {
        const end = position + this.#ringSizes.items[ring++];
        for (let startsRing = true; position < end; startsRing = false) {
          const numbers: number[] = [];
          for (const stop = Math.min(position + POSITIONS_AT_A_TIME, end); position < stop; position++) {
            const { items } = this.#lonLat;
            const height = position < this.#heights.length ? this.#heights[position] : NaN;
            numbers.push(items[2 * position], items[2 * position + 1], height);
          }
          yield { startsPart: startsRing && place === 0, startsRing, dimensions: 3, numbers };
        }
      }
    }
  }

  /** Returns its index. */
  #addPosition(lon: number, lat: number, height: unknown): number {
    const at = this.#lonLat.extend(2);
    this.#lonLat.items[at] = lon;
    this.#lonLat.items[at + 1] = lat;
    if (typeof height === 'number' && !Number.isNaN(height)) this.#setHeight(at / 2, height);
    return at / 2;
  }

  #setHeight(position: number, height: number): void {
    if (position >= this.#heights.length) {
      const known = this.#heights;
      (this.#heights = new Float64Array(this.#lonLat.items.length / 2).fill(NaN)).set(known);
    }
    this.#heights[position] = height;
  }

  #startShape(depth: number, positions: number): number {
    this.#lonLat.reserve(2 * positions);
    const at = this.#shapes.extend(PackedShape.LENGTH);
    const { items } = this.#shapes;
    items[at + PackedShape.firstPosition] = this.#lonLat.length / 2;
    items[at + PackedShape.firstRing] = this.#ringSizes.length;
    items[at + PackedShape.firstPart] = this.#partSizes.length;
    items[at + PackedShape.depth] = depth;
    return this.size - 1;
  }

  #range(shape: number, field: number, end: number): [number, number] {
    const at = (shape - this.scannedSize) * PackedShape.LENGTH + field;
    const { items } = this.#shapes;
    return [items[at], shape + 1 < this.size ? items[at + PackedShape.LENGTH] : end];
  }
}
