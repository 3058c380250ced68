// Zones from the shapefiles in an archive, each with its .dbf, .prj and .cpg where it has them.

import { GridError, shown } from '../error.js';
import { missingFile } from '../runtime/faults.js';
import type { Pacer } from '../runtime/pacer.js';
import { damaged } from './bytes.js';
import { parseDbf } from './dbf.js';
import { folded, type JsonObject } from './fields.js';
import type { Projection } from './projection.js';
import { parseShp, polygonsOf, type ShpShape } from './shp.js';
import { faultOf, Source, type Feature } from './source.js';
import type { Work } from './work.js';
import type { Archive } from './zip.js';

/** As in `LIKE_WGS84` of datum.ts, by the names that a .prj gives them. */
const LIKE_WGS84 =
  /wgs(19)?84|worldgeodeticsystem1984|china2000|cgcs2000|etrs|europeanterrestrial|(nad|northamerican(datum)?)(19)?83|gda|geocentricdatumofaustralia|nzgd2000|newzealandgeodeticdatum2000|jgd|japanesegeodetic|sirgas|rgf(19)?93|reseaugeodesiquefrancais/;

export async function readShapefiles(archive: Archive, encoding: string | undefined, pacer: Pacer): Promise<Feature[]> {
  const files = await pacer.run(archive.unpack(/\.(shp|dbf|prj|cpg)$/i));
  const byLowerCase = new Map([...files].map(([name, bytes]) => [name.toLowerCase(), bytes]));
  const features: Feature[] = [];
  for (const name of archive.names(/\.shp$/i)) {
    const [shp, dbf, prj, cpg] = ['shp', 'dbf', 'prj', 'cpg'].map((end) =>
      byLowerCase.get(name.toLowerCase().slice(0, -3) + end),
    );
    const [wkt, codePage] = [prj, cpg].map((bytes) => new TextDecoder().decode(bytes).trim());
    const projection = await projectionOf(wkt);
    const shapes = await pacer.run(parseShp(shp!));
    const records = dbf ? await pacer.run(parseDbf(dbf, codePage, encoding)) : shapes.map(() => ({}));
    if (records.length !== shapes.length)
      throw damaged(`it has ${shapes.length} shapes, but ${records.length} records`);
    await pacer.run(addFeatures(shapes, records, projection, features));
  }
  return features;
}

/** Undefined for degrees. */
async function projectionOf(wkt: string): Promise<Projection | undefined> {
  if (!wkt) return undefined;
  const datum = /\b(?:DATUM|ENSEMBLE)\s*\[\s*"([^"]*)"/i.exec(wkt)?.[1] ?? wkt;
  if (!LIKE_WGS84.test(folded(datum))) {
    const cause = `The datum of the .prj is ${shown(datum)}, which is not WGS 84, CGCS2000 or their like.`;
    throw new GridError('unsupported-format', `${cause} Convert it, for example with ogr2ogr -t_srs EPSG:4326.`, {
      problem: 'datum',
      value: datum,
    });
  }
  return /\bPROJ(CS|CRS)\b/i.test(wkt)
    ? new (await import('./projection.js').catch(missingFile)).Projection(wkt)
    : undefined;
}

function* addFeatures(
  shapes: ShpShape[],
  records: (JsonObject | undefined)[],
  projection: Projection | undefined,
  features: Feature[],
): Work {
  for (const [index, record] of records.entries()) {
    if (!record) continue;
    try {
      features.push((yield* geometriesOf(shapes[index], projection)).map((geometry) => new Source(record, geometry)));
    } catch (error) {
      features.push(
        new Source(record, null).with({ fault: faultOf(error, `Record ${index + 1}`, { row: index + 1 }) }),
      );
    }
    yield;
  }
}

function* geometriesOf({ type, parts }: ShpShape, projection?: Projection): Work<object[]> {
  if (parts.length === 0)
    throw new GridError(
      'invalid-geometry',
      type === 'MultiPatch' ? 'It is a MultiPatch. Export its footprint.' : 'It has no shape.',
      { problem: 'not-an-area', type },
    );
  const [x, y] = parts[0][0];
  if (!projection && (Math.abs(x) > 360 || Math.abs(y) > 90)) {
    throw new GridError(
      'invalid-geometry',
      'Its coordinates are not degrees. Zip it with the .prj that says what they are.',
      { problem: 'missing', name: '.prj' },
    );
  }
  const paths: number[][][] = [];
  for (const part of parts) paths.push(projection ? yield* projection.toDegrees(part) : part);
  if (type === 'Point') return paths.map(([coordinates]) => ({ type, coordinates }));
  const members = type === 'Polygon' ? yield* polygonsOf(paths) : paths;
  return [members.length === 1 ? { type, coordinates: members[0] } : { type: `Multi${type}`, coordinates: members }];
}
