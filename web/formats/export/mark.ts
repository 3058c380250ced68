// How a saved airspace is told from other GeoJSON.

import { GridError, shown } from '../../error.js';
import type { JsonObject } from '../fields.js';

export const GENERATOR = 'beidou-grid-wasm';
export const VERSION = 1;
/** The property in which each feature has the version too, since a GIS keeps nothing but features. */
export const MARK = 'beidouGrid';

export function isSaved(feature: unknown): boolean {
  return (feature as { properties?: JsonObject } | undefined)?.properties?.[MARK] != null;
}

export function checkVersion(version: unknown): void {
  if (version === VERSION) return;
  const cause = `The file is a saved airspace of version ${shown(version)}, and this ${GENERATOR} reads version ${VERSION}.`;
  throw new GridError('unsupported-format', `${cause} Update the package.`, { problem: 'version', value: version });
}
