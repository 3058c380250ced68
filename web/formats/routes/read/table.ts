// Routes from a table: a row for each waypoint, or for each line in WKT or as a list of positions.

import { toMilliseconds } from '../../../airspace/time.js';
import { GridError, shown } from '../../../error.js';
import { inSteps } from '../../../runtime/steps.js';
import { COLUMNS, datumOfHeader, isZoneHeader, positionOf } from '../../columns.js';
import { parseCsv } from '../../csv.js';
import { checkCrs } from '../../datum.js';
import { described, Fields, folded, Meaning, type Field } from '../../fields.js';
import { isWkt } from '../../format.js';
import { memoized } from '../../memo.js';
import { parsePositions } from '../../positions.js';
import { quantityOf } from '../../quantity.js';
import type { Table } from '../../table.js';
import { parseWkt } from '../../wkt.js';
import { QUALIFIERS, qualifiersOf, toMetres } from '../../words.js';
import type { Work } from '../../work.js';
import { invalidFile, type Defaults, type Flight, type Height, type Waypoint } from './flight.js';
import { statedHeights, TAKE_OFF } from './heights.js';
import { flightAlong } from './line.js';

const WORD = 'height|altitude|alt|elevation|ele|z|h|(?:飞行|航点)?高度|航高|高程';
const HEIGHT_NAME = new RegExp(`^(${TAKE_OFF})?(${QUALIFIERS})??(?:${WORD})(${TAKE_OFF})?(${QUALIFIERS})?$`);
const SPEEDS = new Map(
  Object.entries({
    '': 1,
    ms: 1,
    mps: 1,
    米秒: 1,
    kmh: 1 / 3.6,
    kph: 1 / 3.6,
    kn: 0.51444,
    kt: 0.51444,
    knots: 0.51444,
    mph: 0.44704,
  }),
);
const SPEED_NAME = /^(?:(?:ground|flight)?speed|(?:飞行)?速度)(.*)$/;

/** What the name of a column of heights says of them. Undefined for any other column. */
const heightColumn = /* @__PURE__ */ memoized((name) => {
  const parts = HEIGHT_NAME.exec(folded(name));
  const stated = qualifiersOf(parts ? (parts[2] ?? '') + (parts[8] ?? '') : name);
  if (!parts && !stated?.surface) return undefined;
  return { unit: stated?.unit, surface: parts?.[1] || parts?.[7] ? ('takeOff' as const) : stated?.surface };
});

const HEIGHT = new Meaning((name) => heightColumn(name) !== undefined);
const SPEED = new Meaning((name) => SPEEDS.has(SPEED_NAME.exec(folded(name))?.[1] ?? '?'));
const TIME = new Meaning('(?:date)?time(?:stamp)?(?:utc)?|eta|(?:到达)?时间');
const TOTAL = /^(total|sum|合计|总计)$/i;
const ROUTE = new Meaning('(?:route|flight|track|mission)(?:id|name|no|number)?|(?:航线|航班|架次)(?:名称?|编?号)?');

type Row = Waypoint & { order: unknown };

/** Text without a header is one line, in WKT or as a list of positions. */
export function* readText(text: string, defaults: Defaults): Work<Flight[]> {
  const table = isWkt(text) ? undefined : yield* parseCsv(text, isZoneHeader);
  if (table?.header) return yield* readTables([table], defaults);
  if (!table || !/[a-df-lo-rt-vx-z]{2}/i.test(text.slice(0, 200)))
    return yield* linesIn(text, new Fields({}), defaults);
  const cure = 'A table needs columns named lon, lat and height (经度, 纬度, 高度).';
  throw invalidFile(`The file is no flight plan, nor a table of positions. It starts ${shown(text.trim())}. ${cure}`, {
    problem: 'no-header',
  });
}

export function* readTables(tables: Table[], defaults: Defaults): Work<Flight[]> {
  const flights: Flight[] = [];
  for (const { header, rows, name: sheet } of tables) {
    if (!header) continue;
    const first = flights.length;
    const routes = new Map<string | undefined, Row[]>();
    let name = sheet;
    for (const { number, cells, isTooLong } of rows) {
      if (number === rows.at(-1)!.number && TOTAL.test(String(Object.values(cells)[0]))) break;
      const fields = new Fields(cells);
      try {
        if (isTooLong && !sheet)
          throw invalidFile('It has more cells than the header.', { problem: 'broken', format: 'CSV' });
        const shape = fields.first(COLUMNS.shape)?.value;
        const lines = typeof shape === 'string' ? yield* linesIn(shape, fields, defaults) : [];
        if (lines.some(({ waypoints }) => waypoints.length > 1)) flights.push(...lines);
        else if (lines.length > 0 || fields.names.length > 1 || header.length < 3) {
          // A name may stand only in the first row of its route.
          name = (fields.first(ROUTE)?.value as string | number | undefined)?.toString() ?? name;
          if (!routes.has(name)) routes.set(name, []);
          const waypoint = yield* waypointOf(fields, lines[0]?.waypoints[0], defaults);
          routes.get(name)!.push(waypoint);
        }
      } catch (error) {
        throw error instanceof GridError
          ? new GridError(
              error.code,
              `Row ${number}: ${error.message.replace(/, or return it from a zone function/, '')}`,
              { ...error.details, row: number },
            )
          : error;
      }
      yield;
    }
    for (const [route, waypoints] of routes) flights.push({ name: route, waypoints: yield* inOrder(waypoints) });
    for (const flight of flights.slice(first)) flight.datum = datumOfHeader(header);
  }
  return flights;
}

/** A row's speed is that with which the aircraft leaves it. */
function* inOrder(rows: Row[]): Work<Waypoint[]> {
  let [isNumbered, rises] = [true, true];
  const rise = (i: number) => (i > 0 ? (rows[i].order as number) - (rows[i - 1].order as number) : 1);
  yield* inSteps(rows.length, (i) => {
    isNumbered &&= typeof rows[i].order === 'number';
    rises &&= isNumbered && rise(i) > 0;
  });
  if (isNumbered && !rises) {
    rows.sort((a, b) => (a.order as number) - (b.order as number));
    if (rows.some((_, i) => rise(i) === 0)) {
      throw invalidFile('Waypoints share a number. Tell routes apart in a column named route.', {
        problem: 'out-of-order',
      });
    }
  }
  let speed: number | undefined;
  yield* inSteps(rows.length, (i) => ([rows[i].speed, speed] = [speed, rows[i].speed ?? speed]));
  return rows;
}

function* linesIn(text: string, fields: Fields, defaults: Defaults): Work<Flight[]> {
  const stated = statedHeights(fields);
  const lines: unknown[] = [];
  if (!isWkt(text)) lines.push(yield* parsePositions(text));
  for (const { geometry, crs } of isWkt(text) ? yield* parseWkt(text, true) : []) {
    checkCrs(crs, undefined);
    const { type, coordinates } = (geometry ?? {}) as { type?: string; coordinates: unknown[] };
    if (type === 'MultiLineString') lines.push(...coordinates);
    else if (type === 'LineString' || type === 'Point') lines.push(type === 'Point' ? [coordinates] : coordinates);
  }
  const [flights, common] = [[] as Flight[], heightOf(fields, defaults)];
  const scale = stated.scale ?? toMetres(1, defaults.unit ?? 'm');
  for (const line of lines) flights.push(yield* flightAlong(line, stated.reference, fields.object));
  for (const { waypoints } of flights) {
    yield* inSteps(
      waypoints.length,
      (i) => Number.isNaN((waypoints[i].height *= scale)) && Object.assign(waypoints[i], common),
    );
  }
  return flights;
}

function* waypointOf(fields: Fields, given: Waypoint | undefined, defaults: Defaults): Work<Row> {
  const [lon, lat] = given ? [given.lon, given.lat] : yield* positionOf(fields);
  const [speed, time] = [fields.first(SPEED), fields.first(TIME)];
  const { height, reference } = given ?? heightOf(fields, defaults);
  return {
    lon,
    lat,
    height,
    reference,
    speed: speed && speedOf(speed),
    time: time && toMilliseconds(`${time.value as string}`, `The ${time.name}`),
    order: fields.first(COLUMNS.order)?.value,
  };
}

/** Of several columns, one that names a reference which needs nothing more. */
function heightOf(fields: Fields, defaults: Defaults): Height {
  const rank = ({ name }: Field) =>
    ['ellipsoid', 'msl', 'ground', 'takeOff', undefined].indexOf(heightColumn(name)!.surface);
  const [field, rival] = fields.all(HEIGHT).sort((a, b) => rank(a) - rank(b));
  if (!field) return { height: NaN };
  const [column, stated, quantity] = [
    heightColumn(field.name)!,
    statedHeights(fields),
    quantityOf(field, 'invalid-limit'),
  ];
  const words = quantity && quantity.before + quantity.after;
  const own = words === '' ? {} : qualifiersOf(words);
  const [reference, other] = new Set([own?.surface, column.surface, stated.reference].filter(Boolean));
  const unit = own?.unit ?? column.unit;
  if (!quantity || !own || other || unit === 'FL' || reference === 'pressure') {
    throw new GridError(
      'invalid-limit',
      `The value of ${described(field)} is not one height, such as 120 or "400 ft AGL".`,
      { problem: 'bad-value', ...field },
    );
  }
  if (rival && !reference && rival.value !== field.value) {
    throw new GridError(
      'invalid-limit',
      `Both ${described(field)} and ${described(rival)} could be the height. Remove one.`,
      { problem: 'disagreement', ...field, other: rival },
    );
  }
  const height =
    !unit && stated.scale ? stated.scale * quantity.amount : toMetres(quantity.amount, unit ?? defaults.unit ?? 'm');
  return { height, reference };
}

/** Planners write 0 for "as before". */
function speedOf(field: Field): number | undefined {
  const quantity = quantityOf(field, 'invalid-file');
  const scale = SPEEDS.get(quantity?.after || SPEED_NAME.exec(folded(field.name))![1]);
  if (quantity && scale && quantity.amount >= 0) return scale * quantity.amount || undefined;
  throw invalidFile(`The value of ${described(field)} is not a speed.`, { problem: 'bad-value', ...field });
}
