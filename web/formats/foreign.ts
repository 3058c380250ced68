// Formats that we do not read, but know well enough to name.

import { GridError } from '../error.js';
import type { JsonObject } from './fields.js';

const HEAD_LENGTH = 65536;

function refuse(format: string): never {
  const message = `The file is ${format}, which cannot be loaded. Convert it to GeoJSON, ED-269 or ED-318.`;
  throw new GridError('unsupported-format', message);
}

/** Looks at bytes before they are decoded, so that the format is named whatever its encoding. */
export function refuseForeignBytes(bytes: Uint8Array): void {
  refuseForeignText(new TextDecoder().decode(bytes.subarray(0, HEAD_LENGTH)));
}

export function refuseForeignText(text: string): void {
  const head = text.slice(0, HEAD_LENGTH).trimStart();
  if (head.startsWith('PK\x03\x04')) {
    if (/\.kml/i.test(head)) refuse('KMZ (zipped KML)');
    if (/\.(shp|shx|dbf|prj|cpg)/i.test(head)) refuse('a zipped shapefile');
    throw new GridError('unsupported-format', 'The file is a zip archive. Unpack it, and load the zone file in it.');
  }
  if (head.startsWith('\0\0\x27\x0a')) refuse('a shapefile');
  if (head.startsWith('SQLite format 3')) refuse('a GeoPackage or another SQLite database');
  if (head.startsWith('<')) {
    if (/<(\w+:)?kml\b/i.test(head)) refuse('KML');
    if (/<(!doctype )?html\b/i.test(head)) {
      throw new GridError('invalid-file', 'The file is an HTML page. Check the address that it was fetched from.');
    }
    refuse('XML');
  }
  if (/^AC[ \t]+\w/m.test(head) && /^A[NLH][ \t]/m.test(head)) refuse('OpenAir');
}

export function refuseForeignJson(document: JsonObject): void {
  if (document.type === 'Topology') refuse('TopoJSON');
  if (typeof document.geometryType === 'string' && document.geometryType.startsWith('esri')) refuse('Esri JSON');
}
