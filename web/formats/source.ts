import type { ErrorDetails } from '../api/errors.js';
import type { Datum } from '../api/files.js';
import type { Reference } from '../api/ground.js';
import type { ZoneInput } from '../api/zones.js';
import { GridError } from '../error.js';
import { MOST_VERTICES } from '../generated/core.js';
import type { JsonObject } from './fields.js';
import type { Unit } from './words.js';

/** What a format's own rules say of limits that leave something out. */
export interface Convention {
  unit?: Unit;
  reference?: Reference;
  /** A volume starts at the ground, or has no top, where it has no limit. */
  isOpen?: boolean;
  /** The member without which a number has no unit. */
  unitMember?: string;
}

const NO_CONVENTION: Convention = {};

/** Where the parts of one volume lie in a file of any format. Nothing in them is checked yet. */
export class Source {
  /** Its own id. Without one, a property may hold it. */
  id: unknown;
  /** The object that holds the limits, with their units and references. */
  limits: JsonObject;
  convention = NO_CONVENTION;
  /** That of a circle, if the geometry holds it rather than the properties. */
  radius: unknown;
  /** The `crs` member of the feature or its geometry. */
  crs: unknown;
  /** If the file names it. */
  datum?: Datum;
  /** What the format says outside the properties. Those count first. */
  implied?: Partial<ZoneInput>;
  /** Its radius holds even if it is a polygon. */
  isGrown?: boolean;
  /** What the file says above or around it, which may tell of its units. */
  notes?: string[];
  /** What differs if it is keep-in, where the reader has taken the larger of two readings. */
  keepIn?: () => Partial<Source>;
  /** Why the volume has no geometry. */
  fault?: GridError;

  /** `geometry` is in the form of GeoJSON, unless the file is at fault. */
  constructor(
    readonly properties: JsonObject,
    readonly geometry: unknown,
  ) {
    this.limits = properties;
  }

  with(details: Partial<Source>): this {
    return Object.assign(this, details);
  }
}

/** One record of a file that is not GeoJSON. */
export type Feature = Source | Source[];

export function isReadFeature(value: unknown): value is Feature {
  return value instanceof Source || (Array.isArray(value) && value[0] instanceof Source);
}

/** The fault of one record, with its place in the file. Any other error is thrown on. */
export function faultOf(error: unknown, place: string, where?: ErrorDetails): GridError {
  if (!(error instanceof GridError) || error.code === 'too-large') throw error;
  return new GridError(
    error.code === 'invalid-position' ? 'invalid-geometry' : error.code,
    `${place}: ${error.message}`,
    { ...error.details, ...where },
  );
}

/** For readers that make more vertices than the file holds, or make them dearly. */
export function checkVertexCount(count: number): void {
  if (count <= MOST_VERTICES) return;
  throw new GridError('too-large', `The file has more than ${MOST_VERTICES} vertices, which is the limit.`, {
    what: 'vertices',
    limit: MOST_VERTICES,
  });
}
