import gcoord from 'gcoord';
import type { Datum } from '../api/files.js';
import { GridError, shown } from '../error.js';
import type { Shift } from './coordinates.js';
import { folded, isObject, type JsonObject } from './fields.js';
import { isShifted } from './shifted-area.js';

/** Degrees within about 2 m of WGS 84: itself, CGCS2000, ETRS89, NAD83, GDA, NZGD2000, JGD and SIRGAS 2000. */
const LIKE_WGS84 =
  /(crs:?84h?|wgs84|cgcs2000|(^|\D)(4326|4979|4490|4480|4258|4937|4269|4283|7844|4167|4612|6668|4674))$/;

/** Refuses a `crs` member (GeoJSON of 2008) that names anything but degrees on WGS 84 or on `datum`. */
export function checkCrs(crs: unknown, datum: Datum | undefined): void {
  if (crs === undefined || crs === null) return;
  const name = crsName(crs);
  if (LIKE_WGS84.test(name.toLowerCase().replace(/[\s_.-]/g, ''))) return;

  const chineseDatum = /(gcj02|bd09)(ll)?$/.exec(folded(name))?.[1];
  if (chineseDatum && chineseDatum === datum) return;
  const cure = chineseDatum
    ? `Pass datum: '${chineseDatum}'.`
    : 'Convert it, for example with ogr2ogr -t_srs EPSG:4326.';
  const cause = `The file's crs is ${shown(name)}, which is not longitude and latitude on WGS 84 or CGCS2000.`;
  throw new GridError('unsupported-format', `${cause} ${cure}`, { problem: 'datum', value: name });
}

function crsName(crs: unknown): string {
  const { name, code, href } = isObject(crs) && isObject(crs.properties) ? crs.properties : ({} as JsonObject);
  const label = name ?? code ?? href ?? crs;
  if (typeof label === 'number') return `EPSG:${label}`;
  return typeof label === 'string' ? label : 'unnamed';
}

/** Undefined if there is nothing to do. */
export function shiftFrom(datum: Datum | undefined): Shift | undefined {
  return datum === undefined || datum === 'wgs84' ? undefined : shiftOf(datum);
}

function shiftOf(datum: Datum): Shift {
  return (lon, lat) => positionToWgs84(lon, lat, datum);
}

export function positionToWgs84(lon: number, lat: number, datum: Datum | undefined): [number, number] {
  if (datum === undefined || datum === 'wgs84' || !isShifted(lon, lat)) return [lon, lat];
  return gcoord.transform([lon, lat], datum === 'gcj02' ? gcoord.GCJ02 : gcoord.BD09, gcoord.WGS84);
}
