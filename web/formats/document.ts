import { GridError, shown } from '../error.js';
import { isEd269Zone } from './ed269.js';
import { isObject } from './fields.js';
import { refuseForeignJson } from './foreign.js';
import { isGeoJsonFeature } from './geojson.js';

/** The features of a parsed JSON file, in order. */
export function featuresOf(document: unknown): unknown[] {
  if (isObject(document)) refuseForeignJson(document);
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
