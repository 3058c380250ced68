// Zones from a table: a row for each circle, for each shape or list of positions, or for each vertex of a named zone.

import { GridError, shown } from '../error.js';
import { inSteps } from '../runtime/steps.js';
import { outlineWithArcs } from './arc-list.js';
import { innerAreaOf, ringOf } from './arcs.js';
import { CENTRE, COLUMNS, datumOfHeader, isZoneHeader, plainPositionOf, positionOf } from './columns.js';
import { parseCsv } from './csv.js';
import { described, Fields, type Field } from './fields.js';
import { hasRadius } from './footprint.js';
import { isWkt } from './format.js';
import type { Text } from './long-text.js';
import { parsePositions } from './positions.js';
import { faultOf, Source, type Feature } from './source.js';
import type { Row, RowTaker, Table } from './table.js';
import { VertexRows } from './vertex-rows.js';
import { parseWkt } from './wkt.js';
import type { Work } from './work.js';

const CODE = 'invalid-geometry';
const ROWS_AT_A_TIME = 31;
const CURE = 'A table needs columns named lon and lat (经度, 纬度), or one named wkt or coordinates (坐标).';
const POSITION = /\d\.\d{3}.*\d\.\d{3}|\d ?[°度].*\d ?[°度]|\d{4}[NS]/;

export function readCsv(text: Text): Work<Feature[]> {
  return readTables(function* (takeRows) {
    return [yield* parseCsv(text, isZoneHeader, takeRows)];
  });
}

/** Rows are read as they come, and not kept. A sheet without columns for positions is passed over, unless all are so. */
export function* readTables(parse: (takeRows: RowTaker) => Work<Table[]>): Work<Feature[]> {
  const readers = new Map<Table, TableReader>();
  const readerOf = (table: Table) => readers.get(table) ?? readers.set(table, new TableReader(table)).get(table)!;
  // The last row may be one of totals.
  const tables = yield* parse(function* (table) {
    if (table.rows.length > 1) yield* readerOf(table).read(table.rows.splice(0, table.rows.length - 1));
  });
  if (!tables.some(({ header }) => header)) {
    const cause = `The file is no zone file, nor a table with a header for positions. It starts ${shown(tables[0]?.titles[0] ?? '')}.`;
    throw new GridError('invalid-file', `${cause} ${CURE}`, { problem: 'no-header' });
  }
  const features: Source[][] = [];
  const notes = tables.flatMap(({ titles }) => titles);
  for (const table of tables) {
    const stray = !table.header && table.titles.find((title) => POSITION.test(title.slice(0, 500)));
    if (table.header) yield* readerOf(table).finish(notes, features);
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

class TableReader {
  readonly #features: Source[][] = [];
  readonly #notes: string[] = [];
  readonly #vertices: VertexRows;
  readonly #placeOf = (row: Row) =>
    `Row ${row.number}${this.table.name === undefined ? '' : ` of ${shown(this.table.name)}`}`;

  /** Its header is final. */
  constructor(private readonly table: Table) {
    this.#vertices = new VertexRows(table.header!, this.#features, this.#placeOf);
  }

  /** Reads the rows that are left in the table, and adds all its features to others. */
  *finish(titles: string[], all: Source[][]): Work {
    const { header, rows } = this.table;
    if (/^(合计|总计)$/.test(String(Object.values(rows.at(-1)?.cells ?? {})[0]))) rows.pop();
    yield* this.read(rows);
    yield* this.#vertices.finish();
    const details = { notes: titles.concat(this.#notes), datum: datumOfHeader(header!) };
    yield* inSteps(this.#features.length, (i) => all.push(this.#features[i].map((source) => source.with(details))));
  }

  *read(rows: Row[]): Work {
    const { header, name } = this.table;
    const [features, vertices] = [this.#features, this.#vertices];
    for (const row of rows) {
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
          this.#notes.push(values[0]);
          vertices.addHeading(row);
        } else {
          const position = plainPositionOf(fields) ?? (yield* positionOf(fields));
          if (hasRadius(fields) || !vertices.add(row, fields, position)) {
            features.push([new Source(row.cells, { type: 'Point', coordinates: position })]);
          }
        }
      } catch (error) {
        const fault = faultOf(error, this.#placeOf(row), { row: row.number });
        if (hasRadius(fields) || !vertices.add(row, fields, fault))
          features.push([new Source(row.cells, null).with({ fault })]);
      }
      if (row.number % ROWS_AT_A_TIME === 0 || fields.first(COLUMNS.shape)) yield;
    }
  }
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
    const outline = yield* outlineWithArcs(text);
    const geometry = { type: 'Polygon', coordinates: [yield* ringOf(outline)] };
    return [new Source(properties, geometry).with({ implied: { geodesic: true }, keepIn: innerAreaOf(outline) })];
  }
  const positions = yield* parsePositions(text);
  if (positions.length === 1) return [new Source(properties, { type: 'Point', coordinates: positions[0] })];
  if (CENTRE.matches(shape.name))
    throw new GridError(CODE, `The value of ${described(shape)} is not one position.`, {
      problem: 'bad-value',
      ...shape,
    });
  // With a radius, it could be a corridor or an area. The area, grown by the radius, holds both, and the corridor is in both.
  const geometry =
    positions.length === 2
      ? { type: 'LineString', coordinates: positions }
      : { type: 'Polygon', coordinates: [positions] };
  const keepIn = hasRadius(fields) ? () => ({ geometry: { type: 'LineString', coordinates: positions } }) : undefined;
  return [new Source(properties, geometry).with({ isGrown: hasRadius(fields), keepIn })];
}
