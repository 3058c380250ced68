// Zones from a table: a row for each circle, for each shape or list of positions, or for each vertex of a named zone.

import { GridError, shown } from '../error.js';
import { ringWithArcs } from './arc-list.js';
import { CENTRE, COLUMNS, datumOfHeader, isZoneHeader, positionOf } from './columns.js';
import { parseCsv } from './csv.js';
import { described, Fields, type Field } from './fields.js';
import { hasRadius } from './footprint.js';
import { isWkt } from './format.js';
import { parsePositions } from './positions.js';
import { faultOf, Source, type Feature } from './source.js';
import type { Row, Table } from './table.js';
import { VertexRows } from './vertex-rows.js';
import { parseWkt } from './wkt.js';
import type { Work } from './work.js';

const CODE = 'invalid-geometry';
const ROWS_AT_A_TIME = 31;
const CURE = 'A table needs columns named lon and lat (经度, 纬度), or one named wkt or coordinates (坐标).';
const POSITION = /\d\.\d{3}.*\d\.\d{3}|\d ?[°度].*\d ?[°度]|\d{4}[NS]/;

export function* readCsv(text: string): Work<Feature[]> {
  return yield* readTables([yield* parseCsv(text, isZoneHeader)]);
}

/** A sheet without columns for positions is passed over, unless all are so. */
export function* readTables(tables: Table[]): Work<Feature[]> {
  if (!tables.some(({ header }) => header)) {
    const cause = `The file is no zone file, nor a table with a header for positions. It starts ${shown(tables[0]?.titles[0] ?? '')}.`;
    throw new GridError('invalid-file', `${cause} ${CURE}`, { problem: 'no-header' });
  }
  const features: Source[][] = [];
  const notes = tables.flatMap(({ titles }) => titles);
  for (const table of tables) {
    const stray = !table.header && table.titles.find((title) => POSITION.test(title.slice(0, 500)));
    if (table.header) yield* readTable(table, [...notes], features);
    if (!stray) continue;
    const cause = `The sheet ${shown(table.name)} seems to hold positions, as in ${shown(stray)}, but has no header for them.`;
    features.push([
      new Source({}, null).with({
        fault: new GridError(CODE, `${cause} ${CURE}`, { problem: 'no-header', sheet: table.name, value: stray }),
      }),
    ]);
  }
  return features;
}

function* readTable({ header, rows, name }: Table, notes: string[], features: Source[][]): Work {
  const first = features.length;
  const placeOf = (row: Row) => `Row ${row.number}${name === undefined ? '' : ` of ${shown(name)}`}`;
  const vertices = new VertexRows(header!, features, placeOf);
  for (const row of rows) {
    if (row === rows[rows.length - 1] && /^(合计|总计)$/.test(String(Object.values(row.cells)[0]))) continue;
    const fields = new Fields(row.cells);
    try {
      if (row.isTooLong && name === undefined) {
        throw new GridError(CODE, 'It has more cells than the header. Put quotes round a cell that holds a comma.', {
          problem: 'broken',
          format: 'CSV',
        });
      }
      const shape = fields.first(COLUMNS.shape) && fields.all(COLUMNS.shape).find(holdsPositions);
      const values = fields.first(COLUMNS.lat) ? [] : Object.values(row.cells);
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
      const fault = faultOf(error, placeOf(row), { row: row.number });
      if (hasRadius(fields) || !vertices.add(row, fields, fault))
        features.push([new Source(row.cells, null).with({ fault })]);
    }
    if (row.number % ROWS_AT_A_TIME === 0 || fields.first(COLUMNS.shape)) yield;
  }
  yield* vertices.finish();

  const datum = datumOfHeader(header!);
  for (let i = first; i < features.length; i++, yield) for (const source of features[i]) source.with({ notes, datum });
}

function holdsPositions({ value }: Field): boolean {
  return typeof value === 'string' && /\d\D+\d|EMPTY/i.test(value);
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
  if (CENTRE.matches(shape.name))
    throw new GridError(CODE, `The value of ${described(shape)} is not one position.`, {
      problem: 'bad-value',
      ...shape,
    });
  // With a radius, it could be a corridor or an area. The area, grown by the radius, holds both.
  const geometry =
    positions.length === 2
      ? { type: 'LineString', coordinates: positions }
      : { type: 'Polygon', coordinates: [positions] };
  return [new Source(properties, geometry).with({ isGrown: hasRadius(fields) })];
}
