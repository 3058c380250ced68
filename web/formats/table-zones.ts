// Zones from a table: a row for each circle, for each shape or list of positions, or for each vertex of a named zone.

import type { Datum } from '../api/files.js';
import { GridError, shown } from '../error.js';
import { ringWithArcs } from './arc-list.js';
import { CENTRE, COLUMNS, isZoneHeader, positionOf } from './columns.js';
import { parseCsv } from './csv.js';
import { described, Fields, type Field } from './fields.js';
import { isWkt } from './format.js';
import { NAMES } from './names.js';
import { parsePositions } from './positions.js';
import { faultOf, Source, type Feature } from './source.js';
import type { Row, Table } from './table.js';
import { VertexRows } from './vertex-rows.js';
import { parseWkt } from './wkt.js';
import type { Work } from './work.js';

const CODE = 'invalid-geometry';

export function* readCsv(text: string): Work<Feature[]> {
  return yield* readTables([yield* parseCsv(text, isZoneHeader)]);
}

/** A sheet without columns for positions is passed over, unless all are so. */
export function* readTables(tables: Table[]): Work<Feature[]> {
  if (!tables.some(({ header }) => header)) {
    const cause = `The file is no zone file, nor a table with a header for positions. It starts ${shown(tables[0]?.titles[0] ?? '')}.`;
    const cure = 'A table needs columns named lon and lat (经度, 纬度), or one named wkt or coordinates (坐标).';
    throw new GridError('invalid-file', `${cause} ${cure}`);
  }
  const features: Source[][] = [];
  for (const table of tables) if (table.header) yield* readTable(table, features);
  return features;
}

function* readTable({ header, titles, rows, name }: Table, features: Source[][]): Work {
  const first = features.length;
  const placeOf = (row: Row) => `Row ${row.number}${name === undefined ? '' : ` of ${shown(name)}`}`;
  const vertices = new VertexRows(header!, features, placeOf);
  const notes = [...titles];
  for (const row of rows) {
    const fields = new Fields(row.cells);
    try {
      if (row.isTooLong && name === undefined) {
        throw new GridError(CODE, 'It has more cells than the header. Put quotes round a cell that holds a comma.');
      }
      const shape = fields
        .all(COLUMNS.shape)
        .find(({ value }) => typeof value === 'string' && /\d\D+\d|EMPTY/i.test(value));
      const values = Object.values(row.cells);
      if (shape) features.push(yield* shapeSources(row, shape, fields));
      else if (values.length === 1 && typeof values[0] === 'string' && header!.length > 2) {
        notes.push(values[0]);
        vertices.addHeading(row);
      } else {
        const position = yield* positionOf(fields);
        if (hasRadius(fields) || !vertices.add(row, fields, position)) {
          features.push([new Source(row.cells, { type: 'Point', coordinates: position })]);
        }
      }
    } catch (error) {
      const fault = faultOf(error, placeOf(row));
      if (hasRadius(fields) || !vertices.add(row, fields, fault))
        features.push([new Source(row.cells, null).with({ fault })]);
    }
    yield;
  }
  yield* vertices.finish();

  const datum = datumOf(header!);
  for (let i = first; i < features.length; i++, yield) for (const source of features[i]) source.with({ notes, datum });
}

/** Tables of mixed shapes give 0 for those that are no circles. */
function hasRadius(fields: Fields): boolean {
  return Boolean((fields.first(NAMES.radius) ?? fields.first(NAMES.qualifiedRadius))?.value);
}

/** As in 经度(GCJ-02). */
function datumOf(header: string[]): Datum | undefined {
  const names = header.filter((name) => [COLUMNS.lon, COLUMNS.shape].some(({ matches }) => matches(name))).join();
  return /gcj|高德|火星/i.test(names)
    ? 'gcj02'
    : /bd|百度/i.test(names)
      ? 'bd09'
      : /84|2000/.test(names)
        ? 'wgs84'
        : undefined;
}

function* shapeSources({ cells }: Row, shape: Field, fields: Fields): Work<Source[]> {
  const text = shape.value as string;
  const properties = { ...cells };
  delete properties[shape.name];
  if (isWkt(text))
    return (yield* parseWkt(text)).map(({ geometry, crs }) => new Source(properties, geometry).with({ crs }));

  if (/\b(ARC|BORDER)\s*\(/i.test(text)) {
    const geometry = { type: 'Polygon', coordinates: [yield* ringWithArcs(text)] };
    return [new Source(properties, geometry).with({ implied: { geodesic: true } })];
  }
  const positions = yield* parsePositions(text);
  if (positions.length === 1) return [new Source(properties, { type: 'Point', coordinates: positions[0] })];
  if (CENTRE.matches(shape.name)) throw new GridError(CODE, `The value of ${described(shape)} is not one position.`);
  // With a radius, it could be a corridor or an area. The area, grown by the radius, holds both.
  const geometry =
    positions.length === 2
      ? { type: 'LineString', coordinates: positions }
      : { type: 'Polygon', coordinates: [positions] };
  return [new Source(properties, geometry).with({ isGrown: hasRadius(fields) })];
}
