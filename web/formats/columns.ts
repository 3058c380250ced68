// The columns of a table that hold positions.

import type { Datum } from '../api/files.js';
import { GridError } from '../error.js';
import { described, Meaning, type Fields } from './fields.js';
import { parseAngle } from './positions.js';
import type { Work } from './work.js';

const OF = '(?:cent(?:er|re)|point|vertex|中心点?|圆心|顶点|拐点)?';
const IN = '(?:°|deg(?:rees)?|dd|dms|[en]|度|度分秒|十进制|wgs84|cgcs2000|gcj02|bd09|高德|百度|火星|坐标系?){0,3}';
const CENTRES = 'cent(?:er|re)|(?:中心点?|圆心)(?:坐标|经纬度)?';
const SHAPES =
  'wkt(?:geom(?:etry)?)?|(?:the)?geom(?:etry)?(?:wkt)?|shape|coord(?:inate)?s|positions?|points|vertices|polygon|' +
  'boundary|outline|(?:顶点|拐点|边界|范围|区域|经纬度)?坐标[点串]?|(?:空域|区域|水平)?范围|边界|经纬度|几何';

export const COLUMNS = {
  lon: new Meaning(`${OF}(?:lo?ng?|longitude|x|经度|东经)${IN}`),
  lat: new Meaning(`${OF}(?:lat|latitude|y|纬度|北纬)${IN}`),
  shape: new Meaning(`(?:${SHAPES}|${CENTRES})${IN}`),
  /** The place of a vertex in its outline. */
  order: new Meaning(
    'seq(?:uence)?|order|(?:vertex|point)(?:no|id|index|number|order)?|(?:顶点|拐点|点)?(?:序号|顺序)|点号|顶点|拐点|(?:顶点|拐点)编号',
  ),
};
export const CENTRE = new Meaning(`(?:${CENTRES})${IN}`);

/** X and Y beside a longitude and a latitude are those of a map. */
const PROJECTED = new Meaning(`${OF}[xy]${IN}`);

export function isZoneHeader(names: string[]): boolean {
  const has = ({ matches }: Meaning) => names.some(matches);
  return (has(COLUMNS.lon) && has(COLUMNS.lat)) || has(COLUMNS.shape);
}

/** As in 经度(GCJ-02). */
export function datumOfHeader(header: string[]): Datum | undefined {
  const names = header.filter((name) => [COLUMNS.lon, COLUMNS.shape].some(({ matches }) => matches(name))).join();
  return /gcj|高德|火星/i.test(names)
    ? 'gcj02'
    : /bd|百度/i.test(names)
      ? 'bd09'
      : /84|2000/.test(names)
        ? 'wgs84'
        : undefined;
}

/** As `positionOf`, if there is just one column of each, and both hold numbers that are in range. */
export function plainPositionOf(fields: Fields): [number, number] | undefined {
  const lons = fields.keys(COLUMNS.lon);
  const lats = fields.keys(COLUMNS.lat);
  if (lons.length !== 1 || lats.length !== 1) return undefined;
  const lon = fields.object[lons[0]];
  const lat = fields.object[lats[0]];
  return typeof lon === 'number' && typeof lat === 'number' && Math.abs(lon) <= 360 && Math.abs(lat) <= 90
    ? [lon, lat]
    : undefined;
}

/** From the columns of longitude and latitude. */
export function* positionOf(fields: Fields): Work<[number, number]> {
  const position: [number, number] = [0, 0];
  for (const axis of [0, 1]) {
    const [meaning, name] = axis ? [COLUMNS.lat, 'latitude'] : [COLUMNS.lon, 'longitude'];
    const field =
      fields.keys(meaning).length > 1
        ? fields.all(meaning).find((each) => !PROJECTED.matches(each.name))
        : fields.first(meaning);
    if (!field)
      throw new GridError('invalid-geometry', `It has no ${name}, and no shape.`, { problem: 'missing', name });
    const degrees = typeof field.value === 'number' ? field.value : yield* parseAngle(String(field.value), axis);
    if (!(Math.abs(degrees) <= (axis ? 90 : 360))) {
      throw new GridError('invalid-geometry', `The value of ${described(field)} is not a ${name} in degrees.`, {
        problem: 'bad-value',
        ...field,
      });
    }
    position[axis] = degrees;
  }
  return position;
}
