import type { Reference } from './ground.js';
import type { WorkOptions, ZoneInput } from './zones.js';

export interface LoadOptions extends WorkOptions {
  /** The zones loaded under this name before are replaced, in one step. */
  group?: string;
  /** For limits whose reference the file does not give. */
  reference?: Reference;
  /** Called for each volume with its feature's properties and index. What it returns overrides what was read. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the caller knows the file's property types
  zone?: (properties: Record<string, any>, index: number) => Partial<ZoneInput>;
  /** `'gcj02'` and `'bd09'` are those of Chinese web maps. Default `'wgs84'`. */
  datum?: 'wgs84' | 'gcj02' | 'bd09';
  /** Loads the good features and lists the bad ones, where the default is to load nothing. */
  skipInvalid?: boolean;
}

export interface SkippedFeature {
  index: number;
  id?: string;
  /** The `code` that a `GridError` would have for it. */
  code: string;
  reason: string;
}

export interface LoadResult {
  added: string[];
  skipped: SkippedFeature[];
}
