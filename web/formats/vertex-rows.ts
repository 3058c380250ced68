// Tables with a row for each vertex. A row without a name goes on with the zone above, as under a merged cell.

import { GridError, shown } from '../error.js';
import { COLUMNS } from './columns.js';
import { Meaning, spelling, type Fields, type JsonObject } from './fields.js';
import { NAMES } from './names.js';
import { faultOf, Source } from './source.js';
import type { Cell, Row } from './table.js';
import type { Work } from './work.js';

const ZONE_ID = new Meaning('(?:zone|area|airspace|polygon)(?:id|no)|(?:区域|空域|禁飞区)(?:编号|id)');
const KEYS = [ZONE_ID, NAMES.zoneName, NAMES.name, NAMES.id];
/** These say how a zone lies, and so must not differ between its rows. */
const SHARED = [NAMES.lower, NAMES.upper]
  .flatMap(({ value, qualified, unit, reference }) => [value, qualified, unit, reference])
  .concat(NAMES.unit, NAMES.reference, NAMES.role, NAMES.windows);

interface Vertex {
  row: Row;
  /** Or why it has none. */
  position: number[] | GridError;
  order: number | undefined;
  id: unknown;
}

interface Outline {
  key: string;
  vertices: Vertex[];
  orders: Set<number | undefined>;
  /** Its place among the features, to be filled at the end. */
  sources: Source[];
}

export class VertexRows {
  readonly #outlines: Outline[] = [];
  readonly #latest = new Map<string, Outline>();
  /** The column that tells the zones apart. */
  readonly #keyName?: string;
  #current?: Outline;
  /** A name that stood alone in the row above. */
  #heading?: JsonObject;

  constructor(
    header: string[],
    private readonly features: Source[][],
    private readonly placeOf: (row: Row) => string,
  ) {
    this.#keyName = KEYS.map(({ matches }) => header.find(matches)).find(Boolean);
  }

  /** For a row with nothing but one cell of text. */
  addHeading({ cells }: Row): void {
    if (this.#keyName !== undefined && this.#keyName in cells) [this.#heading, this.#current] = [cells, undefined];
  }

  /** False if the row belongs to no zone. Rows that are numbered may come in any order. */
  add(row: Row, fields: Fields, position: Vertex['position']): boolean {
    if (this.#keyName === undefined) return false;
    if (this.#heading) [row.cells, this.#heading] = [{ ...this.#heading, ...row.cells }, undefined];
    const name = row.cells[this.#keyName] as Cell;
    const id = fields.first(NAMES.id)?.value;
    const digits = /^\D{0,4}(\d+)$/.exec(String(fields.first(COLUMNS.order)?.value))?.[1];
    const order = digits === undefined ? undefined : Number(digits);
    const key = name !== undefined ? spelling(name) : this.#current?.key;
    if (key === undefined) return false;

    let outline = key === this.#current?.key ? this.#current : order === undefined ? undefined : this.#latest.get(key);
    const isRenumbered = outline && order !== undefined && outline.orders.has(order) && !closes(outline, position);
    // Two zones may have one name. An id that has stood in two rows is that of the zone, and not of a vertex.
    const [first, second] = outline?.vertices ?? [];
    const hasNewId = id !== undefined && second?.id !== undefined && first.id === second.id && id !== first.id;
    if (!outline || isRenumbered || hasNewId) {
      outline = { key, vertices: [], orders: new Set(), sources: [] };
      this.#outlines.push(outline);
      this.#latest.set(key, outline);
      this.features.push(outline.sources);
    }
    if (order === undefined || !outline.orders.has(order)) outline.vertices.push({ row, position, order, id });
    outline.orders.add(order);
    this.#current = outline;
    return true;
  }

  *finish(): Work {
    for (const { vertices, orders, sources } of this.#outlines) {
      const [{ row }] = vertices;
      if (!orders.has(undefined)) vertices.sort((a, b) => a.order! - b.order!);
      try {
        sources.push(new Source(yield* this.#sharedCells(vertices), yield* geometryOf(vertices)));
      } catch (error) {
        const isPlaced = vertices.some(({ position }) => position === error);
        sources.push(
          new Source(row.cells, null).with({
            fault: isPlaced ? (error as GridError) : faultOf(error, this.placeOf(row)),
          }),
        );
      }
    }
  }

  /** Those in which no two rows differ. */
  *#sharedCells(vertices: Vertex[]): Work<JsonObject> {
    const cells = new Map<string, unknown>();
    const varying = new Set<string>();
    for (const { row } of vertices) {
      for (const [name, value] of Object.entries(row.cells)) {
        if (!cells.has(name)) cells.set(name, value);
        if (cells.get(name) === value || spelling(cells.get(name)) === spelling(value) || varying.has(name)) continue;
        varying.add(name);
        if (!SHARED.some(({ matches }) => matches(name))) continue;
        const cause = `Its zone has ${name} ${shown(cells.get(name))}, but ${shown(value)} in row ${row.number}.`;
        throw new GridError('invalid-limit', `${cause} Give each volume a name of its own.`);
      }
      yield;
    }
    return Object.fromEntries([...cells].filter(([name]) => !varying.has(name)));
  }
}

function isSame(a: Vertex['position'], b: Vertex['position']): boolean {
  return Array.isArray(a) && Array.isArray(b) && a[0] === b[0] && a[1] === b[1];
}

function closes({ vertices }: Outline, position: Vertex['position']): boolean {
  return isSame(vertices[0].position, position);
}

/** Rows that go on after the outline has closed start another part. */
function* geometryOf(vertices: Vertex[]): Work<object> {
  const rings: number[][][] = [];
  let ring: number[][] | undefined;
  for (const { position } of vertices) {
    if (position instanceof GridError) throw position;
    if (!ring) rings.push((ring = []));
    if (ring.push(position) > 3 && isSame(ring[0], position)) ring = undefined;
    yield;
  }
  if (vertices.length === 1) return { type: 'Point', coordinates: rings[0][0] };
  if (vertices.length === 2) return { type: 'LineString', coordinates: rings[0] };
  return rings.length === 1
    ? { type: 'Polygon', coordinates: rings }
    : { type: 'MultiPolygon', coordinates: rings.map((each) => [each]) };
}
