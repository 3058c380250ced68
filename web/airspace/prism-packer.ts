import type { ZoneInput } from '../api/zones.js';
import { isObject } from '../check.js';
import { toRgba } from '../color.js';
import { GridError, type Refusal, shown } from '../error.js';
import { Column } from '../formats/column.js';
import { type CoordinateArrays, Coordinates, type Shift } from '../formats/coordinates.js';
import type { NativeScan } from '../formats/json-pieces.js';
import { Kind as FootprintKind, MOST_VERTICES, PackedPrism } from '../generated/core.js';
import type { Native, NativeBatch, NativeTask, NativeVolume } from '../runtime/native.js';
import { finishTask } from '../runtime/task.js';
import { type NativeSurfaces, REFERENCES } from './heights.js';
import { type ExactLimit, limitsOf } from './limits.js';
import { type BuildContext, packSchedule } from './draft.js';
import { scheduleOf } from './time.js';

export const DEFAULT_COLOR = '#e5484d';

const NUMBERS_AT_A_TIME = 1 << 17;

const GEOMETRIES = new Map<unknown, { kind: number; depth: number }>([
  ['Polygon', { kind: FootprintKind.Polygons, depth: 3 }],
  ['MultiPolygon', { kind: FootprintKind.Polygons, depth: 4 }],
  ['Point', { kind: FootprintKind.Centre, depth: 1 }],
  ['LineString', { kind: FootprintKind.Lines, depth: 2 }],
  ['MultiLineString', { kind: FootprintKind.Lines, depth: 3 }],
]);

/** Of src/bindings/prisms.cpp. */
export interface NativePrisms extends NativeTask {
  addPositions(lonLat: Float64Array): void;
  /** One for each prism, or NaN if it has a fault. */
  fingerprints(): Float64Array;
  /** The code and the message of each fault, in order. */
  faults(): Refusal[];
  /** Those without a fault. */
  appendTo(batch: NativeBatch): void;
  firstVolume(): NativeVolume;
}

interface NativePrismBuilder extends Native {
  buildPrisms(
    surfaces: NativeSurfaces,
    ceiling: number,
    scan: NativeScan | null,
    coordinates: CoordinateArrays,
    records: Float64Array,
    colors: number[],
    times: number[],
  ): NativePrisms;
}

function invalid(message: string, name: string, value: unknown): GridError {
  return new GridError('invalid-geometry', message, { problem: 'bad-value', name, value });
}

function geometryTypeOf(geometry: unknown): { kind: number; depth: number } {
  if (!isObject(geometry))
    throw invalid(`The geometry is ${shown(geometry)}, and must be a GeoJSON geometry.`, 'geometry', geometry);
  const type = GEOMETRIES.get(geometry.type);
  if (type) return type;
  throw invalid(
    `The geometry's type is ${shown(geometry.type)}, and must be one of ${[...GEOMETRIES.keys()].join(', ')}.`,
    'type',
    geometry.type,
  );
}

/** Whether `limitsOf` would give its limits back as they are, as it does those of nearly every zone of a file. */
function arePlain({ lower, upper }: ZoneInput): boolean {
  if (!isObject(lower) || !isObject(upper) || lower.reference !== upper.reference) return false;
  const isKnown = lower.reference === 'ground' || lower.reference === 'msl' || lower.reference === 'ellipsoid';
  return isKnown && Number.isFinite(lower.height) && Number.isFinite(upper.height) && lower.height < upper.height;
}

export function isKeepIn({ role }: Pick<ZoneInput, 'role'>): boolean {
  if (role == null || role === 'keep-out' || role === 'keep-in') return role === 'keep-in';
  throw new GridError('invalid-option', `role is ${shown(role)}, and must be 'keep-out' or 'keep-in'.`, {
    problem: 'bad-value',
    name: 'role',
    value: role,
  });
}

export function tooManyVertices(what: string): GridError {
  return new GridError('too-large', `${what} has more than ${MOST_VERTICES} vertices, which is the limit.`, {
    what: 'vertices',
    limit: MOST_VERTICES,
  });
}

/** Packs zones that are a footprint between two limits, so that any number cross into the module at once. */
export class PrismPacker {
  /** Of the zones that have been added. */
  vertices = 0;
  readonly #records: Column<Float64Array>;
  readonly #colors: number[] = [];
  readonly #colorIndexes = new Map<string, number>();
  readonly #times: number[] = [];

  /** `scan` is the one that the coordinates are from. */
  constructor(
    readonly coordinates = new Coordinates(),
    private readonly scan?: NativeScan,
  ) {
    this.#records = new Column(new Float64Array(PackedPrism.LENGTH * coordinates.size));
    this.#records.length = 0;
  }

  /** The shape of a geometry whose coordinates are packed already. */
  readyShapeOf(geometry: object): number | undefined {
    const shape = this.#scannedShapeOf(geometry);
    return shape !== undefined && this.coordinates.depthOf(shape) === geometryTypeOf(geometry).depth
      ? shape
      : undefined;
  }

  /** Packs a geometry's coordinates. If there are more than `room` positions, it returns -1. */
  *packShape(geometry: object, room: number, shift?: Shift): Generator<void, number> {
    const { coordinates } = this;
    const { depth } = geometryTypeOf(geometry);
    let shape = this.readyShapeOf(geometry);
    if (shape === undefined) {
      const given = this.#scannedShapeOf(geometry) === undefined ? geometry : coordinates.withArrays(geometry);
      shape = yield* coordinates.pack(Reflect.get(given, 'coordinates'), depth, room);
    } else {
      shape = coordinates.positionsOf(shape) > room ? -1 : yield* coordinates.copy(coordinates, shape);
    }
    if (shape >= 0 && shift) yield* coordinates.shift(shape, shift);
    return shape;
  }

  /** If it throws, nothing is added. */
  add(zone: ZoneInput, shape: number): void {
    const { kind } = geometryTypeOf(zone.geometry);
    const { radius, geodesic = false } = zone;
    if (typeof radius !== 'number' && (radius != null || kind !== FootprintKind.Polygons)) {
      throw invalid(
        `A ${Reflect.get(zone.geometry, 'type')} needs a radius in metres, not ${shown(radius)}.`,
        'radius',
        radius,
      );
    }
    if (geodesic !== null && typeof geodesic !== 'boolean') {
      throw new GridError('invalid-option', `geodesic is ${shown(geodesic)}, and must be true or false.`, {
        problem: 'bad-value',
        name: 'geodesic',
        value: geodesic,
      });
    }
    const keepsIn = isKeepIn(zone);
    const limits = arePlain(zone) ? undefined : limitsOf(zone);
    const lower = limits ? limits[0] : (zone.lower as ExactLimit);
    const upper = limits ? limits[1] : (zone.upper as ExactLimit);
    const color = this.#colorIndexOf(zone.color ?? DEFAULT_COLOR);
    const firstTime = this.#times.length;
    if (zone.active != null) packSchedule(scheduleOf(zone.active, zone.role), this.#times);

    this.vertices += this.coordinates.positionsOf(shape);
    const at = this.#records.extend(PackedPrism.LENGTH);
    const record = this.#records.items;
    record[at + PackedPrism.shape] = shape;
    record[at + PackedPrism.kind] = kind;
    record[at + PackedPrism.radius] = radius ?? 0;
    record[at + PackedPrism.isGeodesic] = geodesic ? 1 : 0;
    record[at + PackedPrism.isKeepIn] = keepsIn ? 1 : 0;
    record[at + PackedPrism.lower] = lower.height;
    record[at + PackedPrism.lowerReference] = REFERENCES[lower.reference];
    record[at + PackedPrism.upper] = upper.height;
    record[at + PackedPrism.upperReference] = REFERENCES[upper.reference];
    record[at + PackedPrism.color] = color;
    record[at + PackedPrism.firstTime] = firstTime;
    record[at + PackedPrism.endTime] = this.#times.length;
  }

  /** Builds them all in the module, and reads the result. */
  async build<T>({ native, heights, pacer }: BuildContext, read: (prisms: NativePrisms) => T): Promise<T> {
    const arrays = this.coordinates.arrays();
    const prisms = (native as NativePrismBuilder).buildPrisms(
      heights.native,
      heights.ceiling,
      this.scan ?? null,
      arrays,
      this.#records.used,
      this.#colors,
      this.#times,
    );
    try {
      for (let at = 0; at < arrays.lonLat.length; at += NUMBERS_AT_A_TIME) {
        if (at > 0) await pacer.yieldIfDue();
        prisms.addPositions(arrays.lonLat.subarray(at, at + NUMBERS_AT_A_TIME));
      }
      await finishTask(prisms, { pacer });
      return read(prisms);
    } finally {
      prisms.delete();
    }
  }

  #scannedShapeOf(geometry: object): number | undefined {
    const shape = (geometry as { coordinates?: unknown } | undefined)?.coordinates;
    return typeof shape === 'number' && shape < this.coordinates.scannedSize ? shape : undefined;
  }

  #colorIndexOf(color: string): number {
    let index = this.#colorIndexes.get(color);
    if (index === undefined) this.#colorIndexes.set(color, (index = this.#colors.push(...toRgba(color)) / 4 - 1));
    return index;
  }
}
