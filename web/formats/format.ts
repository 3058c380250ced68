// Tells the formats apart by their content, without any of their readers.

import { GridError } from '../error.js';
import type { JsonObject } from './fields.js';

export type Format = 'json' | 'zip' | 'kml' | 'gpx' | 'openair' | 'waypoints' | 'wkt' | 'csv';

export function refuse(format: string, cure = 'Convert it to GeoJSON or KML.'): never {
  throw new GridError('unsupported-format', `The file is ${format}, which cannot be loaded. ${cure}`, {
    problem: 'format',
    format,
  });
}

export function isWkt(text: string): boolean {
  return /^[\s"]*(SRID=\d+;\s*)?((multi)?(point|linestring|polygon)|geometrycollection)\s*(ZM?\s*|M\s*)?(\(|EMPTY)/i.test(
    text,
  );
}

/** By a file's start, as `headOf` gives it. What is no other format is left for the JSON parser to describe. */
export function formatOf(head: string): Format {
  if (/^(\{|\[\s*([^\p{L}\s]|null|$))/u.test(head)) return 'json';
  if (head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')) return 'zip';
  if (head.startsWith('\0\0\x27\x0a')) refuse('one part of a shapefile', 'Zip the .shp with its .dbf and .prj.');
  if (head.startsWith('SQLite format 3')) refuse('a GeoPackage or another SQLite database');
  if (head.startsWith('\x11\u0871\x1a', 2)) refuse('an .xls workbook, or has a password', 'Save it as .xlsx or CSV.');
  if (head.startsWith('Rar!') || /^7z\uFFFD/.test(head)) refuse('a RAR or 7z archive', 'Unpack it, or zip it.');
  if (head.startsWith('<')) {
    if (/<(\w+:)?(kml|Placemark|Folder|Document)\b/.test(head)) return 'kml';
    if (/<gpx\b/.test(head)) return 'gpx';
    if (!/<(!doctype )?html\b/i.test(head)) refuse('XML other than KML');
    throw new GridError('invalid-file', 'The file is an HTML page. Check the address that it was fetched from.', {
      problem: 'format',
      format: 'HTML',
    });
  }
  if (head.slice(0, 4).includes('\0') || /^(\/[/*]|```)[^]*^[{[]/m.test(head.slice(0, 2000))) return 'json';
  if (head.startsWith('QGC WPL')) return 'waypoints';
  if (/^[ \t]*AC[ \t]+\w/im.test(head) && /^[ \t]*A[NLH][ \t]/im.test(head)) return 'openair';
  if (isWkt(head)) return 'wkt';
  return /[\r\n]/.test(head.trimEnd()) || /^[^:/]*[,;\t]/.test(head) ? 'csv' : 'json';
}

export function refuseForeignJson(document: JsonObject): void {
  if (document.type === 'Topology') refuse('TopoJSON');
  if (typeof document.geometryType === 'string' && document.geometryType.startsWith('esri')) refuse('Esri JSON');
}
