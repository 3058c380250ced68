// A zone as the flat properties of a feature, which a GIS shows as columns. The zone's own properties lie beside them.

import type { Zone } from '../../api/zones.js';
import { Meaning } from '../fields.js';
import { memoized } from '../memo.js';
import { NAMES } from '../names.js';
import { MARK } from './mark.js';

export type Kind = 'prism' | 'corridor' | 'cells' | 'combined';

/** The fields that are saved under their own names. */
export const TRAITS = ['id', 'name', 'color', 'active', 'role', 'group', 'sourceId', 'visible'];
export const FIELDS: Record<Kind, string[]> = {
  prism: ['reference', 'radius', 'geodesic', 'readAs'],
  corridor: ['heights', 'heightsReference', 'times', 'horizontalMargin', 'verticalMargin', 'timeMargin', 'clearance'],
  cells: ['reference', 'aggregate', 'domain', 'ramp', 'codes', 'geosot', 'values', 'colors'],
  combined: ['include', 'within', 'exclude', 'time'],
};
export const SIDES = [
  ['lower', 'lowerReference'],
  ['upper', 'upperReference'],
] as const;
/** In the place of a reference. */
export const UNLIMITED = 'unlimited';

const OWN = new Meaning(
  [MARK, 'kind', 'footprint', 'outlineSums', 'properties', 'proto', ...TRAITS, ...Object.values(FIELDS).flat()]
    .join('|')
    .toLowerCase(),
);
const { lower, upper, unit, reference, radius, qualifiedRadius, radiusUnit, id, role, periods, windows, permanent } =
  NAMES;
/** With all that `load` would read in any other file, since a zone's limits may have changed since it was loaded. */
const TAKEN = [lower, upper]
  .flatMap((side) => [side.value, side.qualified, side.unit, side.reference])
  .concat(OWN, unit, reference, radius, qualifiedRadius, radiusUnit, id, role, periods, windows, permanent);
const PREFIX = 'original_';

export const columnOf = /* @__PURE__ */ memoized((property) =>
  property.startsWith(PREFIX) || TAKEN.some(({ matches }) => matches(property)) ? PREFIX + property : property,
);

/** Undefined for a column that is none of the zone's own properties. */
export const propertyOf = /* @__PURE__ */ memoized((column) => {
  if (column.startsWith(PREFIX)) return column.slice(PREFIX.length);
  return OWN.matches(column) || (SIDES.flat() as string[]).includes(column) ? undefined : column;
});

export function kindOf({ route, geometry, include }: Partial<Zone>): Kind {
  return route ? 'corridor' : geometry ? 'prism' : include ? 'combined' : 'cells';
}

/** Adds a zone's own properties to its columns. */
export function withProperties<T extends Record<string, unknown>>(columns: T, { properties }: Partial<Zone>): T {
  for (const name of Object.keys(properties ?? {}))
    (columns as Record<string, unknown>)[columnOf(name)] = properties![name];
  return columns;
}

/** Three sums over an outline, of which moving a vertex changes one, and the count of its positions. */
export function sumsOf(polygons: number[][][][]): number[] {
  let [lons, lats, length, count] = [0, 0, 0, 0];
  for (const ring of polygons.flat()) {
    for (let i = 1; i < ring.length; i++, count++) {
      const { 0: lon, 1: lat } = ring[i];
      const last = ring[i - 1];
      lons += lon;
      lats += lat;
      length += Math.abs(lon - last[0]) + Math.abs(lat - last[1]);
    }
  }
  return [lons, lats, length, count].map((sum) => Math.round(1e8 * sum) / 1e8);
}
