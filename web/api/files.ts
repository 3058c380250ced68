import type { ErrorDetails } from './errors.js';
import type { Reference } from './ground.js';
import type { WorkOptions, ZoneInput } from './zones.js';

/** `'gcj02'` and `'bd09'` are those of Chinese web maps. */
export type Datum = 'wgs84' | 'gcj02' | 'bd09';

/** The content of a file. */
export type FileData = string | Blob | ArrayBuffer | Uint8Array;

export interface LoadOptions extends WorkOptions {
  /** The zones loaded under this name before are replaced, in one step. */
  group?: string;
  /** For limits whose reference the file does not give. */
  reference?: Reference;
  /** For limits whose unit the file does not give. Without it they are metres, unless the file shows feet. */
  unit?: 'm' | 'ft' | 'FL';
  /** Metres by which a limit that is a flight level moves to the safe side, for the weather. Default 0. */
  flightLevelMargin?: number;
  /** The edges of polygons and lines are geodesics. Default: what the format says. */
  geodesic?: boolean;
  /** Called for each volume with its feature's properties and index. What it returns overrides what was read. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the caller knows the file's property types
  zone?: (properties: Record<string, any>, index: number) => Partial<ZoneInput>;
  /** For coordinates whose datum the file does not give. Default `'wgs84'`. */
  datum?: Datum;
  /** For text that names none and is not UTF-8: a label of `TextDecoder`, such as `'gbk'`. */
  encoding?: string;
  /** Loads the good features and lists the bad ones, where the default is to load nothing. */
  skipInvalid?: boolean;
}

export interface SkippedFeature {
  index: number;
  id?: string;
  /** The `code` that a `GridError` would have for it. */
  code: string;
  reason: string;
  /** The values in the `reason`. */
  details?: Readonly<ErrorDetails>;
}

export interface LoadResult {
  added: string[];
  skipped: SkippedFeature[];
  /** The zones of the `group` that stay as they were, since their new versions may be among those skipped. */
  kept?: string[];
}
