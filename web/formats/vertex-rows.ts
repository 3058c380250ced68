// Tables with a row for each vertex. A row without a name goes on with the zone above, as under a merged cell.

import { GridError, shown } from '../error.js';
import { COLUMNS } from './columns.js';
import { Meaning, spelling, type Fields, type JsonObject } from './fields.js';
import { NAMES } from './names.js';
import { faultOf, Source } from './source.js';
import type { Row } from './table.js';
import type { Work } from './work.js';

const ZONE_ID = new Meaning('(?:zone|area|airspace|polygon)(?:id|no)|(?:区域|空域|禁飞区)(?:编号|id)');
const KEYS = [ZONE_ID, NAMES.zoneName, NAMES.name, NAMES.id];
/** These say how a zone lies, and so must not differ between its rows. */
const SHARED = [NAMES.lower, NAMES.upper]
  .flatMap(({ value, qualified, unit, reference }) => [value, qualified, unit, reference])
  .concat(NAMES.unit, NAMES.reference, NAMES.role, NAMES.windows);
const VERTICES_AT_A_TIME = 1024;

/** Or why a row has none. */
type Position = number[] | GridError;

export class VertexRows {
  readonly #outlines: Outline[] = [];
  readonly #latest = new Map<string, Outline>();
  /** The column that tells the zones apart. */
  readonly #keyName?: string;
  readonly #sharedNames: Set<string>;
  #current?: Outline;
  /** A name that stood alone in the row above. */
  #heading?: JsonObject;

  constructor(
    header: string[],
    private readonly features: Source[][],
    private readonly placeOf: (row: Row) => string,
  ) {
    this.#keyName = KEYS.map(({ matches }) => header.find(matches)).find(Boolean);
    this.#sharedNames = new Set(header.filter((name) => SHARED.some(({ matches }) => matches(name))));
  }

  /** For a row with nothing but one cell of text. */
  addHeading({ cells }: Row): void {
    if (this.#keyName !== undefined && this.#keyName in cells) [this.#heading, this.#current] = [cells, undefined];
  }

  /** False if the row belongs to no zone. */
  add(row: Row, fields: Fields, position: Position): boolean {
    if (this.#keyName === undefined) return false;
    if (this.#heading) [row.cells, this.#heading] = [{ ...this.#heading, ...row.cells }, undefined];
    const current = this.#current;
    const name = row.cells[this.#keyName];
    const key = name === undefined || name === current?.row.cells[this.#keyName] ? current?.key : spelling(name);
    if (key === undefined) return false;

    const [id, order] = [fields.first(NAMES.id)?.value, orderOf(fields)];
    let outline = key === current?.key ? current : this.#latest.get(key);
    if (!outline?.goesOn(id, order, position, outline === current)) {
      outline = new Outline(key, row, id);
      this.#outlines.push(outline);
      this.#latest.set(key, outline);
      this.features.push(outline.sources);
    } else if (outline !== current) outline.isScattered = true;
    outline.add(row, id, order, position, this.#sharedNames);
    this.#current = outline;
    return true;
  }

  *finish(): Work {
    for (const outline of this.#outlines) {
      yield* outline.finish(this.placeOf);
      yield;
    }
  }
}

function orderOf(fields: Fields): number | undefined {
  const value = fields.first(COLUMNS.order)?.value;
  const digits = typeof value === 'string' ? /^\D{0,4}(\d+)$/.exec(value)?.[1] : value;
  return digits === undefined ? undefined : Number(digits);
}

function isSame(a: Position, b: Position): boolean {
  return Array.isArray(a) && Array.isArray(b) && a[0] === b[0] && a[1] === b[1];
}

class Outline {
  /** Its place among the features, to be filled at the end. */
  readonly sources: Source[] = [];
  /** Other zones lie between its rows. */
  isScattered = false;
  readonly #positions: Position[] = [];
  /** Of the rows that are numbered. */
  #byOrder?: Map<number, Position>;
  readonly #cells: JsonObject;
  /** An id that has stood in two rows is that of the zone, and not of a vertex. */
  #hasZoneId = false;
  #fault?: GridError;

  constructor(
    readonly key: string,
    readonly row: Row,
    private readonly id: unknown,
  ) {
    this.#cells = { ...row.cells };
  }

  /** Whether a row of its name belongs to it, since two zones may have one name. */
  goesOn(id: unknown, order: number | undefined, position: Position, isNext: boolean): boolean {
    const positions = this.#positions;
    if (this.#hasZoneId && id !== undefined && id !== this.id) return false;
    if (order !== undefined && this.#byOrder?.has(order)) return isNext && isSame(this.#byOrder.get(order)!, position);
    const isClosed = positions.length > 3 && isSame(positions[0], positions[positions.length - 1]);
    return isNext || (!isClosed && (order !== undefined || positions.length > 1));
  }

  /** A cell in which two rows differ is no property of the zone. */
  add({ cells, number }: Row, id: unknown, order: number | undefined, position: Position, shared: Set<string>): void {
    if (order !== undefined && this.#byOrder?.has(order)) return;
    if (order !== undefined) (this.#byOrder ??= new Map()).set(order, position);
    if (this.#positions.push(position) === 2) this.#hasZoneId = id !== undefined && id === this.id;
    for (const name in cells) {
      const [before, value] = [this.#cells[name], cells[name]];
      if (before === undefined) this.#cells[name] = value;
      if (before === undefined || before === null || before === value) continue;
      if (typeof value === 'string' && spelling(before) === spelling(value)) continue;
      this.#cells[name] = null;
      if (!shared.has(name)) continue;
      const cause = `Its zone has ${name} ${shown(before)}, but ${shown(value)} in row ${number}.`;
      this.#fault ??= new GridError('invalid-limit', `${cause} Give each volume a name of its own.`, {
        problem: 'disagreement',
        name,
        value: before,
        other: { name, value },
      });
    }
  }

  *finish(placeOf: (row: Row) => string): Work {
    const properties: JsonObject = {};
    for (const name in this.#cells) if (this.#cells[name] !== null) properties[name] = this.#cells[name];
    const orders = this.#byOrder?.size === this.#positions.length ? Float64Array.from(this.#byOrder.keys()).sort() : [];
    if (this.isScattered && orders[orders.length - 1] - orders[0] + 1 !== orders.length) {
      const cure = 'Put the rows of a zone together, or number them from 1, and give each zone a name of its own.';
      this.#fault ??= new GridError('invalid-geometry', `Its name comes again after other zones. ${cure}`, {
        problem: 'scattered',
      });
    }
    const positions = orders.length > 0 ? Array.from(orders, (order) => this.#byOrder!.get(order)!) : this.#positions;
    const fault =
      positions.find((each) => each instanceof GridError) ??
      (this.#fault && faultOf(this.#fault, placeOf(this.row), { row: this.row.number }));
    this.sources.push(
      new Source(properties, fault ? null : yield* geometryOf(positions as number[][])).with({ fault }),
    );
  }
}

/** Rows that go on after the outline has closed start another part. */
function* geometryOf(positions: number[][]): Work<object> {
  if (positions.length === 1) return { type: 'Point', coordinates: positions[0] };
  if (positions.length === 2) return { type: 'LineString', coordinates: positions };
  const polygons: number[][][][] = [];
  for (let start = 0, end = 1; start < positions.length; end++) {
    const isClosed = end - start > 3 && isSame(positions[start], positions[end - 1]);
    if (isClosed || end === positions.length) polygons.push([positions.slice(start, (start = end))]);
    if (end % VERTICES_AT_A_TIME === 0) yield;
  }
  return polygons.length === 1
    ? { type: 'Polygon', coordinates: polygons[0] }
    : { type: 'MultiPolygon', coordinates: polygons };
}
