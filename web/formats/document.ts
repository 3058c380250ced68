import { GridError, shown } from '../error.js';
import type { Engine } from '../runtime/engine.js';
import { missingFile } from '../runtime/faults.js';
import type { Pacer } from '../runtime/pacer.js';
import { isEd269Zone } from './ed269.js';
import { isObject } from './fields.js';
import { refuseForeignJson } from './format.js';
import { isGeoJsonFeature } from './geojson.js';
import { isReadFeature } from './source.js';

/** The features of parsed JSON, or of what a reader has made, in order. */
export async function featuresOf(document: unknown, engine: Engine, pacer: Pacer): Promise<unknown[]> {
  if (isObject(document)) {
    refuseForeignJson(document);
    const list = document.features ?? document.UASZoneList;
    if (Array.isArray(list)) return list as unknown[];
    if (document.fileType === 'Plan' || document.fileType === 'GeoFence') {
      return (await import('./mavlink-fence.js').catch(missingFile)).readPlanFence(document, engine, pacer);
    }
  }
  if (isFeature(document)) return [document];
  if (Array.isArray(document) && (document.length === 0 || document.some(isFeature))) return document as unknown[];
  const volumes = await pacer.run((await import('./f3548.js').catch(missingFile)).readF3548(document));
  if (volumes.length > 0) return volumes;

  const found = isObject(document) ? `an object with the members ${shown(Object.keys(document))}` : shown(document);
  const expected = 'GeoJSON, ED-269, ED-318, volumes of ASTM F3548, or a plan of QGroundControl';
  throw new GridError('invalid-file', `The data is not a zone file: it is ${found}. Expected ${expected}.`, {
    problem: 'wrong-content',
  });
}

export function isFeature(value: unknown): boolean {
  return isReadFeature(value) || isGeoJsonFeature(value) || isEd269Zone(value);
}
