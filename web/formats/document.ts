import type { LoadOptions } from '../api/files.js';
import { GridError, shown } from '../error.js';
import { checkCrs } from './datum.js';
import { ed269Sources, isEd269Zone } from './ed269.js';
import { isObject } from './fields.js';
import { refuseForeignJson } from './foreign.js';
import { geoJsonSources, isGeoJsonFeature } from './geojson.js';
import type { Source } from './source.js';

/** The volumes of a parsed file, in order. Each feature is told apart by its own content. */
export function sourcesOf(document: unknown, datum: LoadOptions['datum']): Source[] {
  if (isObject(document)) {
    refuseForeignJson(document);
    checkCrs(document.crs, datum);
  }
  // Array.from makes the holes of a sparse array count as features.
  return Array.from(featuresOf(document)).flatMap((feature, index) =>
    isEd269Zone(feature) ? ed269Sources(feature, index) : geoJsonSources(feature, index),
  );
}

function featuresOf(document: unknown): unknown[] {
  const list = isObject(document) ? (document.features ?? document.UASZoneList) : undefined;
  if (Array.isArray(list)) return list;
  if (isFeature(document)) return [document];
  if (Array.isArray(document) && (document.length === 0 || document.some(isFeature))) return document;

  const found = isObject(document) ? `an object with the members ${shown(Object.keys(document))}` : shown(document);
  const expected = 'GeoJSON, ED-269 or ED-318: a list named features, one feature or one geometry';
  throw new GridError('invalid-file', `The data is not a zone file: it is ${found}. Expected ${expected}.`);
}

function isFeature(value: unknown): boolean {
  return isGeoJsonFeature(value) || isEd269Zone(value);
}
